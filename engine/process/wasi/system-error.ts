/** Thrown inside a system call, which then gives the program this `errno`. */
export class SystemError extends Error {
  constructor(readonly errno: number) {
    super(`WASI error ${errno}`);
  }
}

/** Gives nothing when it succeeds. */
export type SystemCall = (...args: never[]) => void;
