/** The devices that the command can run kernels on. */
import { DEFAULT_LIMITS, startAgent } from '../../agent/server.ts';
import { createNodeRunner } from '../../workers/node/runner.ts';
import { DRIVERS } from '../support/agent.ts';
import { run } from '../support/programs.ts';

export const DEVICE_NAMES = ['native_cpu', 'webgpu', 'cuda', 'opencl', ...Object.keys(DRIVERS)];

/** `intel` and `pocl` are OpenCL with that driver alone, which takes SPIR-V and OpenCL C respectively. */
export async function runOn(device: string, built) {
  if (device in DRIVERS && !DRIVERS[device]) throw new Error(`the OpenCL driver ${device} is not installed`);
  const request = { timeLimitSeconds: 1000 };
  if (device === 'native_cpu' || device === 'webgpu') {
    const result = await run(built, device, request);
    if (result.launches.some(({ simulated }) => simulated)) throw new Error(`there is only a simulated ${device} here`);
    return result;
  }

  const limits = { ...DEFAULT_LIMITS, seconds: request.timeLimitSeconds };
  const agent = await startAgent({ limits, environment: { ...process.env, ...DRIVERS[device] } });
  const runner = createNodeRunner({ agentUrl: agent.url });
  const backend = device === 'cuda' ? device : 'opencl';
  try {
    if (!agent.devices.some((each) => each.backend === backend)) throw new Error(agent.summaries.join('\n'));
    return await run(built, backend, request, { runner });
  } finally {
    await runner.dispose();
    await agent.close();
  }
}
