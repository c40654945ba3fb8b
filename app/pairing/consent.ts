/** A kernel on the agent is native code with the user's rights, so a stranger's code gets there only by their leave. */
import { create } from 'zustand';
import { createBrowserRunner } from '../../workers/browser/runner.ts';
import type { Runner } from '../../workers/runner.ts';
import { currentRunner, runnerHasAgent } from '../state/machine.ts';
import { updateProject, useProject } from '../state/project.ts';

export type Answer = 'allow' | 'without-agent' | 'cancel';

/** `answer` is there while the user is being asked. */
export const useConsent = create<{ readonly answer?: (answer: Answer) => void }>(() => ({}));

/** The user is not asked again until they open a project or choose a device. */
let declinedFor: string | undefined;

/** Lends `work` the runner that the open project may use. Throws an AbortError if the user cancels, or it is closed. */
export async function withRunner<T>(signal: AbortSignal, work: (runner: Runner) => Promise<T>): Promise<T> {
  const { project, opening, device } = useProject.getState();
  if (!runnerHasAgent || !project.untrusted) return work(currentRunner());

  const occasion = `${opening} ${device}`;
  const answer = declinedFor === occasion ? 'without-agent' : await ask(signal);
  if (answer === 'cancel' || useProject.getState().opening !== opening)
    throw new DOMException('Cancelled', 'AbortError');
  if (answer === 'allow') {
    updateProject({ untrusted: false });
    return work(currentRunner());
  }
  declinedFor = occasion;
  const local = createBrowserRunner();
  try {
    return await work(local);
  } finally {
    void local.dispose();
  }
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError';
}

function ask(signal: AbortSignal): Promise<Answer> {
  signal.throwIfAborted();
  useConsent.getState().answer?.('cancel');
  return new Promise((resolve) => {
    const cancel = (): void => answer('cancel');
    const answer = (given: Answer): void => {
      signal.removeEventListener('abort', cancel);
      useConsent.setState({ answer: undefined });
      resolve(given);
    };
    signal.addEventListener('abort', cancel);
    useConsent.setState({ answer });
  });
}
