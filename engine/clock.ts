/** In a browser, looking `performance` up takes twice as long as reading it, and each command reads it three times. */
const clock = performance;

export const TIME_ORIGIN = clock.timeOrigin;

/** Milliseconds since `TIME_ORIGIN`. */
export function now(): number {
  return clock.now();
}
