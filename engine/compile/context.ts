import type { Diagnostic } from '../diagnostic.ts';
import type { SourceFiles } from '../toolchain/files.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';

/** What every stage of a build works with. */
export interface CompileContext {
  readonly toolchain: Toolchain;
  readonly files: SourceFiles;
  /** Takes each tool's messages, and each stage's own, as terminal text and as data. */
  report(text: string, diagnostics: readonly Diagnostic[]): void;
}

/** A stage throws this after it has reported why. */
export class StageFailure extends Error {
  constructor() {
    super('the build failed');
    this.name = 'StageFailure';
  }
}

export type OptimizationLevel = '0' | '1' | '2' | '3' | 's' | 'z';
