import type { SourceLocation } from '../../diagnostic.ts';
import type { Register, Value } from '../../ir/ir.ts';
import { bitWidth, I1, type Type } from '../../ir/types.ts';
import { signedValue } from '../../ir/values.ts';
import type { ListingLine } from '../listing.ts';

/** PTX's register classes, with the prefix of their names. An i8 or i16 lives in 32 bits. */
const PREFIXES = { pred: '%p', b32: '%r', b64: '%rd', f32: '%f', f64: '%fd' } as const;
export type RegisterClass = keyof typeof PREFIXES;

export function classOf(type: Type): RegisterClass {
  if (type === I1) return 'pred';
  const bits = bitWidth(type) > 32 ? 64 : 32;
  return type.kind === 'float' ? `f${bits}` : `b${bits}`;
}

/** The type suffix of an instruction: `sign` picks among `u32`, `s32` and `b32`. */
export function suffixOf(type: Type, sign: 'u' | 's' | 'b'): string {
  return classOf(type).replace(/^b/, sign);
}

/** The body of one function. */
export class PtxWriter {
  readonly lines: ListingLine[] = [];
  location?: SourceLocation;
  private readonly names = new Map<Register, string>();
  private readonly counts = new Map<RegisterClass, number>();

  temporary(kind: RegisterClass): string {
    const index = this.counts.get(kind) ?? 0;
    this.counts.set(kind, index + 1);
    return `${PREFIXES[kind]}${index}`;
  }

  /** A register or a literal. */
  value(value: Value): string {
    if (value.kind === 'register') {
      const name = this.names.get(value) ?? this.temporary(classOf(value.type));
      this.names.set(value, name);
      return name;
    }
    const bits = value.kind === 'constant' ? value.bits : 0n;
    if (value.type === I1) return this.compute('pred', 'setp.ne.u32', bits, 0);
    if (value.type.kind === 'float')
      return `0${value.type.bits === 32 ? 'f' : 'd'}${bits
        .toString(16)
        .toUpperCase()
        .padStart(value.type.bits / 4, '0')}`;
    return String(value.kind === 'constant' ? signedValue(value) : 0);
  }

  /** For the places that take no literal. */
  register(value: Value): string {
    const kind = classOf(value.type);
    return value.kind === 'register' || kind === 'pred'
      ? this.value(value)
      : this.compute(kind, `mov.${kind}`, this.value(value));
  }

  emit(opcode: string, ...operands: (string | number | bigint)[]): void {
    this.line(`  ${opcode}${operands.length > 0 ? ' ' : ''}${operands.join(', ')};`);
  }

  compute(kind: RegisterClass, opcode: string, ...operands: (string | number | bigint)[]): string {
    const result = this.temporary(kind);
    this.emit(opcode, result, ...operands);
    return result;
  }

  line(text: string): void {
    this.lines.push({ text, location: this.location });
  }

  declarations(): ListingLine[] {
    return Array.from(this.counts, ([kind, count]) => ({ text: `  .reg .${kind} ${PREFIXES[kind]}<${count}>;` }));
  }
}
