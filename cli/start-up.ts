import { setFlagsFromString } from 'node:v8';

/** Roughly the bytes of code that a wasm function runs before V8 optimises it. */
const USUAL_BUDGET = 1_800_000;
const START_UP_BUDGET = 2_000_000_000;

/**
 * A command runs clang only a few times, and V8 would spend several times as long optimising it as running it. The
 * settings hold for the whole process, so they are put back before the user's program is compiled.
 */
export async function favouringStartUp<T>(build: () => Promise<T>): Promise<T> {
  setFlagsFromString(`--wasm-lazy-validation --wasm-tiering-budget=${START_UP_BUDGET}`);
  try {
    return await build();
  } finally {
    setFlagsFromString(`--no-wasm-lazy-validation --wasm-tiering-budget=${USUAL_BUDGET}`);
  }
}
