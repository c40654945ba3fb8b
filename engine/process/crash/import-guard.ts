type ImportFunction = (...args: never[]) => unknown;

/** A module that exports `trap`, a function whose body is `unreachable`. */
// prettier-ignore
const TRAP_MODULE = Uint8Array.of(
  0, 0x61, 0x73, 0x6d, 1, 0, 0, 0,
  1, 4, 1, 0x60, 0, 0,
  3, 2, 1, 0,
  7, 8, 1, 4, 0x74, 0x72, 0x61, 0x70, 0, 0,
  10, 5, 1, 3, 0, 0, 0x0b,
);

/**
 * C++ would take an error thrown by an import for an exception, and run destructors and `catch (...)` blocks on the way
 * out of `exit` or a crash. Wasm cannot catch a trap, so the guard keeps the error aside and traps instead.
 */
export class ImportGuard {
  /** The function that the program last called. */
  running?: ImportFunction;
  private failure?: { readonly error: unknown };
  private readonly trap = new WebAssembly.Instance(new WebAssembly.Module(TRAP_MODULE)).exports.trap as () => never;

  protect(imports: object): Record<string, ImportFunction> {
    const functions = Object.entries(imports) as [string, ImportFunction][];
    return Object.fromEntries(functions.map(([name, call]) => [name, this.protectFunction(call)]));
  }

  protectFunction(call: ImportFunction): ImportFunction {
    const guarded: ImportFunction = (...args) => {
      this.running = guarded;
      try {
        return call(...args);
      } catch (error) {
        this.failure ??= { error };
        return this.trap();
      }
    };
    return guarded;
  }

  /** What really ended the program, given what came out of it. */
  causeOf(error: unknown): unknown {
    return this.failure ? this.failure.error : error;
  }
}
