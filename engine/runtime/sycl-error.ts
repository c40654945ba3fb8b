/** The values of `sycl::errc` that the runtime reports. */
export const Errc = {
  runtime: 1,
  nd_range: 4,
  kernel_argument: 6,
  build: 7,
  invalid: 8,
  memory_allocation: 9,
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
