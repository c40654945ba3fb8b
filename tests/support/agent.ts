/** Agents for tests, on loopback, with chosen OpenCL drivers. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { startAgent, type AgentOptions } from '../../agent/server.ts';
import { createNodeRunner } from '../../workers/node/runner.ts';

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

/** Starts an agent and a runner for the tests of the enclosing block. Its processes inherit the environment. */
export function useAgent(environment: Record<string, string> | undefined, options: AgentOptions = {}) {
  const saved = { ...process.env };
  const context = {} as { agent: Awaited<ReturnType<typeof startAgent>>; runner: ReturnType<typeof createNodeRunner> };
  beforeAll(async () => {
    Object.assign(process.env, environment);
    context.agent = await startAgent(options);
    context.runner = createNodeRunner({ agentUrl: context.agent.url });
  });
  afterAll(async () => {
    await context.runner.dispose();
    await context.agent.close();
    for (const name of Object.keys(environment ?? {})) {
      if (name in saved) process.env[name] = saved[name];
      else delete process.env[name];
    }
  });
  return context;
}
