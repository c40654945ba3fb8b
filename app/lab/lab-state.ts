/** The order lab's latest matrix, and what its buttons do. */
import { create } from 'zustand';
import { reasonOf } from '../../engine/diagnostic.ts';
import { runOrderLab, type LabTools, type Matrix } from '../../engine/lab/order-lab.ts';
import type { Project } from '../../engine/project/project.ts';
import type { Runner } from '../../workers/runner.ts';
import { isCancellation, withRunner } from '../pairing/consent.ts';
import { compiler } from '../state/compiler.ts';
import { useProject } from '../state/project.ts';
import { stopRun } from '../state/run-project.ts';
import { runInTurn } from '../state/runner-turns.ts';

interface LabState {
  readonly phase: 'idle' | 'running' | 'ended' | 'stopped' | 'refused';
  /** What the matrix is of. */
  readonly project?: Project;
  readonly matrix?: Matrix;
  readonly refusal?: string;
}

export const useLab = create<LabState>(() => ({ phase: 'idle' }));

let latest: AbortController | undefined;

useProject.subscribe(({ opening }, before) => {
  if (opening === before.opening) return;
  latest?.abort();
  useLab.setState({ phase: 'idle' }, true);
});

export function startLab(): void {
  const { project } = useProject.getState();
  latest?.abort();
  // A program that never ends would keep the runner.
  stopRun();
  const { signal } = (latest = new AbortController());
  const show = (state: Partial<LabState>): void => {
    if (!signal.aborted) useLab.setState(state);
  };
  useLab.setState({ phase: 'running', project }, true);
  withRunner(signal, async (runner) => {
    const { devices } = await runner.machine(project.machine);
    await runOrderLab(project, devices, toolsFor(project, runner, signal), (matrix) => show({ matrix }));
  }).then(
    () => show({ phase: 'ended' }),
    (error: unknown) => {
      show(
        isCancellation(error)
          ? { phase: 'stopped' }
          : { phase: 'refused', refusal: reasonOf(error), matrix: undefined },
      );
    },
  );
}

export function stopLab(): void {
  latest?.abort();
  useLab.setState({ phase: 'stopped' });
}

function toolsFor(project: Project, runner: Runner, signal: AbortSignal): LabTools {
  return {
    build: (command) => compiler.build({ ...project, command }, signal, () => undefined),
    async run(settings, onEvent) {
      const result = await runInTurn(signal, () => runner.run(settings, onEvent));
      signal.throwIfAborted();
      return result;
    },
  };
}
