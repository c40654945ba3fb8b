/** The latest build: live while it runs. */
import { create } from 'zustand';
import type { ActionReport } from '../../engine/driver/result.ts';
import type { Build } from '../../workers/browser/compiler-protocol.ts';
import type { ProjectFile } from '../../engine/project/project.ts';

interface BuildState {
  readonly graph: readonly ActionReport[];
  /** It stays while the next build runs, so that panes do not flash. */
  readonly build?: Build;
  /** The files that `build` was made from. */
  readonly sources: readonly ProjectFile[];
}

export const useBuild = create<BuildState>(() => ({ graph: [], sources: [] }));
