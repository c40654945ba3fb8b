import { DIVERGENCE_WORD, POINT_BITS, type Shader } from '../codegen/wgsl/abi.ts';
import type { Diagnostic, SourceLocation } from '../diagnostic.ts';
import { divergentBarrier } from '../runtime/divergent-barrier.ts';
import type { Commands } from './commands.ts';

/** Reads the word of the scratch buffer in which a shader that runs in rounds marks a divergent barrier. */
export class DivergenceWatch {
  private readonly watched: { readonly shader: Shader; readonly kernelLocation?: SourceLocation }[] = [];
  private readonly warnings: Diagnostic[] = [];
  private mayBeMarked = false;
  private hasWarned = false;

  /** Gives `LaunchWord.tag` for a launch that is about to be made. */
  watch(shader: Shader, kernelLocation: SourceLocation | undefined): number {
    if (shader.barriers.size === 0) return 0;
    this.mayBeMarked = true;
    const known = this.watched.findIndex((each) => each.shader === shader);
    return (known >= 0 ? known : this.watched.push({ shader, kernelLocation }) - 1) << POINT_BITS;
  }

  /** The answer arrives by the next `Commands.finish`. */
  read(commands: Commands, scratch: GPUBuffer): void {
    if (!this.mayBeMarked || this.hasWarned) return;
    this.mayBeMarked = false;
    commands.readbacks.add(commands.encoder, scratch, 4 * DIVERGENCE_WORD, 4, (bytes) => {
      const [mark = 0] = new Uint32Array(bytes);
      const culprit = this.watched[mark >>> POINT_BITS];
      if (mark === 0 || !culprit || this.hasWarned) return;
      this.hasWarned = true;
      const barrier = culprit.shader.barriers.get(mark % (1 << POINT_BITS));
      this.warnings.push(divergentBarrier(barrier ?? culprit.kernelLocation));
    });
  }

  takeWarnings(): Diagnostic[] {
    return this.warnings.splice(0);
  }
}
