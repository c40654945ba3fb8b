export interface SuiteOptions {
  readonly rounds: number;
  /** Programs of tests/cases/run, or kernels, by name. Empty for all. */
  readonly only: readonly string[];
  /** kernels.cpp as `syclpad cc` built it, for a machine that has the command but not its compiler. */
  readonly program?: string;
}

/** Prints its figures. Throws if a result is wrong, since the time then means nothing. */
export type Suite = (options: SuiteOptions) => Promise<void>;
