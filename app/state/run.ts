/** The latest press of Run: how far it has come, and what it has shown. */
import { create } from 'zustand';
import type { CheckProgress } from '../../engine/check/progress.ts';
import type { GeneratedCode } from '../../engine/runtime/device.ts';
import type { Selection } from '../../engine/runtime/selection/record.ts';
import type { Judgement } from '../../engine/share/exercise.ts';
import type { Trace } from '../../engine/trace/trace.ts';
import type { RunRequest, RunResult } from '../../workers/runner.ts';
import type { LaunchTotal } from '../output/launch-totals.ts';
import type { Transcript } from '../output/transcript.ts';

export type Progress =
  | { readonly phase: 'idle' | 'building' | 'running' }
  /** It ended before the program did: `fault` is syclpad's own failure, and `no-program` a build such as `-c`. */
  | { readonly phase: 'build-failed' | 'no-program' | 'cancelled' | 'fault' }
  | { readonly phase: 'ended'; readonly result: RunResult; readonly judgement?: Judgement };

export interface RunState {
  readonly progress: Progress;
  readonly buildMs?: number;
  readonly transcript: Transcript;
  readonly launches: readonly LaunchTotal[];
  readonly selections: readonly Selection[];
  readonly generated: readonly GeneratedCode[];
  readonly trace?: Trace;
  /** Present when the checker ran it. */
  readonly check?: CheckProgress;
  /** What was run, so that a snapshot can run it again. */
  readonly request?: RunRequest;
}

export const NO_RUN: RunState = {
  progress: { phase: 'idle' },
  transcript: { passages: [], isCut: false },
  launches: [],
  selections: [],
  generated: [],
};

export const useRun = create<RunState>(() => NO_RUN);

export function isBusy({ progress }: RunState): boolean {
  return progress.phase === 'building' || progress.phase === 'running';
}
