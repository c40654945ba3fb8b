/** The devices of this browser, and the runner that owns them. */
import { create } from 'zustand';
import { createBrowserRunner } from '../../workers/browser/runner.ts';
import type { Machine } from '../../workers/runner.ts';
import { messageOf } from '../../engine/expect.ts';
import { showNotice } from './notices.ts';

export const runner = createBrowserRunner();

export const useMachine = create<{ readonly machine?: Machine }>(() => ({}));

export async function findDevices(): Promise<void> {
  try {
    const machine = await runner.machine();
    useMachine.setState({ machine });
    const sentences = machine.notices.map((notice) => (notice.endsWith('.') ? notice : `${notice}.`));
    if (sentences.length > 0) showNotice({ id: 'machine', tone: 'info', text: sentences.join(' ') });
  } catch (error) {
    showNotice({ id: 'machine', tone: 'error', text: `The devices could not be listed: ${messageOf(error)}` });
  }
}
