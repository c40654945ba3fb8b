/** The diagnostics of the latest build and run. */
import { create } from 'zustand';
import type { Diagnostic } from '../../engine/diagnostic.ts';
import type { ProjectFile } from '../../engine/project/project.ts';

export interface ProblemsState {
  readonly diagnostics: readonly Diagnostic[];
  /** The files as they were built: byte columns make sense in this text alone. */
  readonly sources: readonly ProjectFile[];
}

export const useProblems = create<ProblemsState>(() => ({ diagnostics: [], sources: [] }));
