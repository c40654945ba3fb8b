/** The devices of this browser, and the runner that owns them. */
import { create } from 'zustand';
import type { DeviceOptions } from '../../engine/process/async/device-source.ts';
import { createBrowserRunner } from '../../workers/browser/runner.ts';
import type { Machine } from '../../workers/runner.ts';
import { messageOf } from '../../engine/expect.ts';
import { dismissNotice, showNotice } from './notices.ts';

/** Programs get it from `withRunner`, which guards the agent. */
export let runner = createBrowserRunner();
export let runnerHasAgent = false;

export const useMachine = create<{ readonly machine?: Machine }>(() => ({}));

export async function replaceRunner(options: DeviceOptions): Promise<void> {
  void runner.dispose();
  runner = createBrowserRunner(options);
  runnerHasAgent = options.agentUrl !== undefined;
  await findDevices();
}

export async function findDevices(): Promise<void> {
  const asked = runner;
  try {
    const machine = await asked.machine();
    if (asked !== runner) return;
    useMachine.setState({ machine });
    const sentences = machine.notices.map((notice) => (notice.endsWith('.') ? notice : `${notice}.`));
    if (sentences.length > 0) showNotice({ id: 'machine', tone: 'info', text: sentences.join(' ') });
    else dismissNotice('machine');
  } catch (error) {
    if (asked !== runner) return;
    showNotice({ id: 'machine', tone: 'error', text: `The devices could not be listed: ${messageOf(error)}` });
  }
}
