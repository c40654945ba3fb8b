/** Wasm passes an i32 as a signed number, so an address above 2 GiB would arrive negative. */
export function withUnsignedArguments<Result>(call: (...args: never[]) => Result): (...args: unknown[]) => Result {
  return (...args) => call(...(args.map((value) => (typeof value === 'number' ? value >>> 0 : value)) as never[]));
}
