import { greetAgent } from '../engine/agent/devices.ts';
import { createNodeRunner } from '../workers/node/runner.ts';
import { openNodeSocket } from '../workers/node/socket.ts';
import type { Runner } from '../workers/runner.ts';

/** An agent that was asked for and cannot be used is an error: the program would run elsewhere without a word. */
export async function openRunner(agentUrl: string | undefined): Promise<Runner> {
  if (agentUrl !== undefined) await greetAgent(agentUrl, openNodeSocket);
  const { stdout, stderr } = process;
  return createNodeRunner({ agentUrl, readerIsBehind: () => stdout.writableNeedDrain || stderr.writableNeedDrain });
}
