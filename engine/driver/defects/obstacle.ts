import type { Diagnostic } from '../../diagnostic.ts';
import type { Action } from '../graph/action.ts';

/** A node that a defect or a fault of the modelled toolchain dooms, whatever the program. */
export interface Obstacle {
  readonly action: Action;
  /** The driver meets it as it prepares its jobs, so that none runs; or the node's own tool does. */
  readonly when: 'planning' | 'running';
  readonly diagnostic: Diagnostic;
}
