/** Reads a snapshot's bytes as numbers. */
import type { Elements } from '../runtime/memory/allocations.ts';

interface Scalar {
  readonly bytes: number;
  readonly longestText: number;
  readonly read: (view: DataView, offset: number) => number | bigint;
}

export const SCALARS = {
  int8: { bytes: 1, longestText: 4, read: (view, offset) => view.getInt8(offset) },
  uint8: { bytes: 1, longestText: 3, read: (view, offset) => view.getUint8(offset) },
  int16: { bytes: 2, longestText: 6, read: (view, offset) => view.getInt16(offset, true) },
  uint16: { bytes: 2, longestText: 5, read: (view, offset) => view.getUint16(offset, true) },
  int32: { bytes: 4, longestText: 11, read: (view, offset) => view.getInt32(offset, true) },
  uint32: { bytes: 4, longestText: 10, read: (view, offset) => view.getUint32(offset, true) },
  int64: { bytes: 8, longestText: 20, read: (view, offset) => view.getBigInt64(offset, true) },
  uint64: { bytes: 8, longestText: 20, read: (view, offset) => view.getBigUint64(offset, true) },
  half: { bytes: 2, longestText: 11, read: (view, offset) => halfValue(view.getUint16(offset, true)) },
  float: { bytes: 4, longestText: 17, read: (view, offset) => view.getFloat32(offset, true) },
  double: { bytes: 8, longestText: 25, read: (view, offset) => view.getFloat64(offset, true) },
} as const satisfies Record<string, Scalar>;

export type ScalarName = keyof typeof SCALARS;

/** `long` has 32 bits here, and `char` is signed. */
const CPP_TYPES = new Map<string, ScalarName>(
  Object.entries({
    int8: ['char', 'signed char'],
    uint8: ['unsigned char', 'bool', 'std::byte', 'char8_t'],
    int16: ['short'],
    uint16: ['unsigned short', 'char16_t'],
    int32: ['int', 'long', 'wchar_t'],
    uint32: ['unsigned int', 'unsigned long', 'char32_t'],
    int64: ['long long'],
    uint64: ['unsigned long long'],
    half: ['sycl::half'],
    float: ['float'],
    double: ['double'],
  } satisfies Record<ScalarName, string[]>).flatMap(([scalar, names]) =>
    names.map((name) => [name, scalar as ScalarName] as const),
  ),
);

/** Types that are a run of their first argument. */
const CONTAINERS = /^(?:(?:const|volatile) |(?:sycl::vec|sycl::marray|std::array|std::complex|std::atomic)<)*/;

/** The scalar that an element is made of. Undefined for a structure, an enumeration or untyped memory. */
export function scalarOf({ type }: Pick<Elements, 'type'>): ScalarName | undefined {
  if (type.includes('*')) return /^[^<>]*\*$/.test(type) ? 'uint32' : undefined;
  return CPP_TYPES.get(type.replace(CONTAINERS, '').replace(/\s*[,>[].*/s, ''));
}

const MEASURED_VALUES = 16_384;

export class Values {
  readonly count: number;
  private readonly view: DataView;
  private readonly scalar: Scalar;

  /** Bytes left over after the last whole value are not shown. */
  constructor(
    bytes: Uint8Array,
    readonly type: ScalarName,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.scalar = SCALARS[type];
    this.count = Math.floor(bytes.length / this.scalar.bytes);
  }

  /** For plots, where 64-bit integers may round. */
  toNumbers(): Float64Array {
    const numbers = new Float64Array(this.count);
    for (let index = 0; index < this.count; index++) numbers[index] = Number(this.at(index));
    return numbers;
  }

  /** An upper bound, which is exact where there are few enough values to look at them all. */
  longestText(): number {
    if (this.count > MEASURED_VALUES) return this.scalar.longestText;
    return Math.max(1, ...Array.from({ length: this.count }, (_, index) => this.text(index).length));
  }

  /** Exact: a floating-point value has just enough digits to read back as itself. */
  text(index: number): string {
    const value = this.at(index);
    if (typeof value === 'bigint') return String(value);
    if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
    if (Object.is(value, -0)) return '-0';
    if ((this.type !== 'float' && this.type !== 'half') || (Number.isInteger(value) && Math.abs(value) < 1e7))
      return String(value);
    // Trailing zeros go, so starting from the digits that the type always holds loses nothing.
    for (let digits = this.type === 'float' ? 6 : 3; ; digits++) {
      const shorter = Number(value.toPrecision(digits));
      if (this.type === 'float' ? Math.fround(shorter) === value : isNearestHalf(value, shorter))
        return Math.abs(shorter) < 1e15 ? String(shorter) : shorter.toExponential();
    }
  }

  private at(index: number): number | bigint {
    return this.scalar.read(this.view, index * this.scalar.bytes);
  }
}

function halfValue(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size =
    exponent === 31
      ? fraction
        ? NaN
        : Infinity
      : (fraction + (exponent ? 1024 : 0)) * 2 ** (Math.max(exponent, 1) - 25);
  return bits >> 15 ? -size : size;
}

function isNearestHalf(half: number, value: number): boolean {
  const step = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(value))), -14) - 10);
  return Math.abs(value - half) < step / 2;
}
