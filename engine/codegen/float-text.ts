import type { FloatType } from '../ir/types.ts';

export function floatFromBits(bits: bigint, width: FloatType['bits']): number {
  const view = new DataView(BigUint64Array.of(bits).buffer);
  return width === 32 ? view.getFloat32(0, true) : view.getFloat64(0, true);
}

/** The shortest decimal that reads back as this finite number, whether or not the reader goes by way of a double. */
export function shortestDecimal(number: number, width: FloatType['bits']): string {
  if (Object.is(number, -0)) return '-0';
  if (width === 64) return String(number);
  for (let digits = 1; ; digits++) {
    const decimal = Number(number.toPrecision(digits));
    const neighbours = [1 - Number.EPSILON, 1 + Number.EPSILON].map((factor) => decimal * factor);
    if (neighbours.every((each) => Math.fround(each) === number)) return String(decimal);
  }
}
