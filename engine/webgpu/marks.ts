import { DIVERGENCE_WORD, OVERDUE_WORD, POINT_BITS, type Shader } from '../codegen/wgsl/abi.ts';
import type { Diagnostic, SourceLocation } from '../diagnostic.ts';
import { divergentBarrier } from '../runtime/divergent-barrier.ts';
import type { Commands } from './commands.ts';

interface Watched {
  readonly shader: Shader;
  readonly kernelLocation?: SourceLocation;
}

/** Reads the words of the scratch buffer in which a shader marks a divergent barrier, or the end of its step budget. */
export class Marks {
  /** The kernel that ran out of steps, once one has. */
  overdue?: Watched;
  private readonly watched: Watched[] = [];
  private readonly warnings: Diagnostic[] = [];
  private mayBeMarked = false;
  private hasWarned = false;

  /** Gives `LaunchWord.tag` for a launch that is about to be made. */
  watch(shader: Shader, kernelLocation: SourceLocation | undefined): number {
    if (!shader.hasStepBudget && (shader.barriers.size === 0 || this.hasWarned)) return 0;
    this.mayBeMarked = true;
    const known = this.watched.findIndex((each) => each.shader === shader);
    return (known >= 0 ? known : this.watched.push({ shader, kernelLocation }) - 1) << POINT_BITS;
  }

  /** The answer arrives by the next `Commands.finish`. */
  read(commands: Commands, scratch: GPUBuffer): void {
    if (!this.mayBeMarked) return;
    this.mayBeMarked = false;
    const bytes = 4 * (OVERDUE_WORD + 1 - DIVERGENCE_WORD);
    commands.readbacks.add(commands.encoder, scratch, 4 * DIVERGENCE_WORD, bytes, (words) => {
      const [divergence = 0, overdue = 0] = new Uint32Array(words);
      this.overdue ??= this.makerOf(overdue);
      const culprit = this.makerOf(divergence);
      // Work-items that give up do part ways.
      if (!culprit || this.hasWarned || this.overdue) return;
      this.hasWarned = true;
      const barrier = culprit.shader.barriers.get(divergence % (1 << POINT_BITS));
      this.warnings.push(divergentBarrier(barrier ?? culprit.kernelLocation));
    });
  }

  takeWarnings(): Diagnostic[] {
    return this.warnings.splice(0);
  }

  private makerOf(mark: number): Watched | undefined {
    return mark === 0 ? undefined : this.watched[mark >>> POINT_BITS];
  }
}
