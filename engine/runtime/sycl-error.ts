import { DiagnosticError } from '../diagnostic.ts';

/** The values of `sycl::errc` that the runtime reports. */
export const Errc = {
  runtime: 1,
  nd_range: 4,
  kernel_argument: 6,
  build: 7,
  invalid: 8,
  memory_allocation: 9,
  feature_not_supported: 12,
  kernel_not_supported: 13,
} as const;

/** A failure that the program sees as a `sycl::exception`. */
export class SyclError extends Error {
  constructor(
    readonly errc: keyof typeof Errc,
    message: string,
  ) {
    super(message);
    this.name = 'SyclError';
  }
}

/** For a refusal that the program should be able to catch. Any other error is thrown again. */
export function asInvalid(error: unknown): SyclError {
  if (!(error instanceof DiagnosticError)) throw error;
  return new SyclError('invalid', error.diagnostics.map(({ message }) => message).join('\n'));
}
