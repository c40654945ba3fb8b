/** Long enough for the work that made the garbage to show its result. */
const DELAY_MS = 250;

/**
 * Shared memory and compiled wasm live until a thread has collected its garbage, which could take a hundred runs, since
 * engines hardly count them as a reason to. They do count an ordinary buffer, which costs nothing while it is untouched.
 */
export function inviteGarbageCollection(delayMs = DELAY_MS): void {
  setTimeout(() => new ArrayBuffer(256 << 20), delayMs);
}
