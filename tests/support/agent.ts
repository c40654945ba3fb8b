/** Agents for tests, on loopback, with chosen OpenCL drivers. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { DEFAULT_LIMITS, startAgent, type Agent } from '../../agent/server.ts';
import type { AgentDevice } from '../../engine/agent/protocol.ts';
import { createNodeRunner } from '../../workers/node/runner.ts';
import type { Runner } from '../../workers/runner.ts';

const POCL = '/etc/OpenCL/vendors/pocl.icd';
/** Where conda-forge's intel-opencl-rt is installed. */
const INTEL = process.env.INTEL_OPENCL_PREFIX;

export const DRIVERS = {
  pocl: existsSync(POCL) ? { OCL_ICD_VENDORS: POCL } : undefined,
  intel:
    INTEL && existsSync(INTEL)
      ? { OCL_ICD_VENDORS: join(INTEL, 'etc/OpenCL/vendors'), LD_LIBRARY_PATH: join(INTEL, 'lib') }
      : undefined,
};

/**
 * Starts an agent and a runner for the tests of the enclosing block, if the driver is here. The agent greets with its own
 * list of devices, so a `lack` makes the driver stand in for a lesser one.
 */
export function useAgent(driver: Record<string, string> | undefined, { limits = DEFAULT_LIMITS, lack = {} } = {}) {
  const context = {} as { agent: Agent; device: AgentDevice; runner: Runner };
  if (!driver) return context;
  beforeAll(async () => {
    context.agent = await startAgent({ limits, environment: { ...process.env, ...driver } });
    context.device = Object.assign(
      context.agent.devices.find(({ backend }) => backend === 'opencl'),
      lack,
    );
    context.runner = createNodeRunner({ agentUrl: context.agent.url });
  });
  afterAll(async () => {
    await context.runner.dispose();
    await context.agent.close();
  });
  return context;
}
