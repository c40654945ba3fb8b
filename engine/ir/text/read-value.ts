import type { Builder } from '../builder.ts';
import { CAST_OPS, INT_BINARY_OPS, type ScalarConstant, type Value } from '../ir.ts';
import { fieldOffset, I32, I8, sizeOf, type Type } from '../types.ts';
import { constant, i32, signedValue, undefinedValue, zeroValue } from '../values.ts';
import type { TypeReader } from './read-type.ts';
import { unescapeBytes } from './strings.ts';
import type { Tokens } from './tokens.ts';

export const FLAGS: ReadonlySet<string> = new Set(
  'nsw nuw nusw exact disjoint nneg samesign inbounds fast nnan ninf nsz arcp contract afn reassoc'.split(' '),
);

const VALUE_WORDS =
  /^(true|false|null|undef|poison|zeroinitializer|splat|getelementptr|ptrtoint|inttoptr|bitcast|trunc|add|sub|xor)$/;

const MOST_ELEMENTS = 1 << 26;

export function startsValue(token: string): boolean {
  return /^([%@[<{\d-]|c")/.test(token) || VALUE_WORDS.test(token);
}

export function isOneOf<T extends string>(words: readonly T[], word: string): word is T {
  return (words as readonly string[]).includes(word);
}

/** How names become values. */
export interface Scope {
  local(name: string, type: Type): Value;
  global(name: string): Value;
  /** Takes the instructions that a constant expression becomes. */
  readonly expressions: Builder;
}

export class ValueReader {
  constructor(
    readonly types: TypeReader,
    private readonly scope: Scope,
  ) {}

  typed(tokens: Tokens): Value {
    return this.read(tokens, this.types.read(tokens));
  }

  read(tokens: Tokens, type: Type): Value {
    if (!startsValue(tokens.peek())) throw tokens.error('a value');
    const token = tokens.next();
    if (token.startsWith('%')) return this.scope.local(token.slice(1), type);
    if (token.startsWith('@')) return this.scope.global(token.slice(1));
    if (token === 'undef' || token === 'poison') return undefinedValue(type);
    if (elementsIn(type) > MOST_ELEMENTS) throw tokens.error(`a constant of at most ${MOST_ELEMENTS} elements`);
    if (token === 'zeroinitializer' || token === 'null' || token === 'false') return zeroValue(type);
    if (type.kind === 'array' || type.kind === 'vector' || type.kind === 'struct')
      return { kind: 'aggregate', type, elements: this.types.nested(tokens, () => this.elements(tokens, token, type)) };
    if (type.kind === 'void') throw tokens.error('a type with values');
    if (token === 'true') return constant(type, 1);
    if (/^-?\d+$/.test(token) && type.kind === 'int') return constant(type, BigInt(token));
    if (/^(0x[\dA-F]{1,16}$|(?!0x)[\d-])/i.test(token) && type.kind === 'float')
      return constant(type, floatBits(token, type.bits));
    return this.types.nested(tokens, () => this.expression(tokens, token));
  }

  /** What follows `getelementptr` and its flags, as byte offsets. */
  address(tokens: Tokens, builder: Builder, flags: readonly string[]): Value {
    let type: Type = { kind: 'array', length: 0, element: this.types.read(tokens) };
    tokens.expect(',');
    let pointer = this.typed(tokens);
    let fixed = 0;
    const inbounds = flags.includes('inbounds') ? ['inbounds'] : undefined;
    const advance = (bytes: Value): Value => builder.value({ op: 'ptradd' }, pointer.type, [pointer, bytes], inbounds);
    while (tokens.peek() === ',' && !tokens.peek(1).startsWith('!')) {
      tokens.next();
      const index = this.typed(tokens);
      const known = index.kind === 'constant' ? Number(signedValue(index)) : undefined;
      if (type.kind === 'struct') {
        const field: Type | undefined = type.fields[known ?? -1];
        if (!field) throw tokens.error('the number of a field');
        fixed += fieldOffset(type, known ?? 0);
        type = field;
      } else if (type.kind === 'array' || type.kind === 'vector') {
        type = type.element;
        if (known !== undefined) fixed += known * sizeOf(type);
        else {
          // In their own order the steps stay inside the object, as `inbounds` promises.
          if (fixed !== 0) pointer = advance(i32(fixed));
          fixed = 0;
          pointer = advance(scale(builder, index, sizeOf(type), inbounds && ['nsw']));
        }
      } else throw tokens.error('no further index');
    }
    return fixed === 0 ? pointer : advance(i32(fixed));
  }

  private elements(tokens: Tokens, first: string, type: Type): Value[] {
    if (first.startsWith('c"'))
      return Array.from(unescapeBytes(first.slice(2, -1)), (byte) => BYTES[byte] ?? constant(I8, byte));
    if (first === 'splat' && type.kind === 'vector') {
      tokens.expect('(');
      const element = this.typed(tokens);
      tokens.expect(')');
      return new Array<Value>(type.length).fill(element);
    }
    const isPacked = first === '<' && tokens.accept('{');
    const elements = tokens.list(first === '[' ? ']' : first === '{' || isPacked ? '}' : '>', () => this.typed(tokens));
    if (isPacked) tokens.expect('>');
    return elements;
  }

  private expression(tokens: Tokens, op: string): Value {
    const builder = this.scope.expressions;
    const flags = tokens.words(FLAGS);
    if (tokens.peek() === 'inrange') tokens.skipAttributes((token) => token !== 'inrange');
    tokens.expect('(');
    let value: Value;
    if (op === 'getelementptr') value = this.address(tokens, builder, flags);
    else if (isOneOf(CAST_OPS, op)) {
      const source = this.typed(tokens);
      tokens.expect('to');
      value = builder.cast(op, source, this.types.read(tokens));
    } else if (isOneOf(INT_BINARY_OPS, op)) {
      const left = this.typed(tokens);
      tokens.expect(',');
      value = builder.binary(op, left, this.typed(tokens));
    } else throw tokens.error('a constant');
    tokens.expect(')');
    return value;
  }
}

const BYTES: readonly ScalarConstant[] = Array.from({ length: 256 }, (_, byte) => constant(I8, byte));

function elementsIn(type: Type): number {
  if (type.kind === 'struct') return type.fields.reduce((sum, field) => sum + elementsIn(field), 1);
  return 'element' in type ? Math.max(type.length, 1) * elementsIn(type.element) : 1;
}

function scale(builder: Builder, index: Value, size: number, flags: readonly string[] | undefined): Value {
  const bits = index.type.kind === 'int' ? index.type.bits : 32;
  const word = bits === 32 ? index : builder.cast(bits > 32 ? 'trunc' : 'sext', index, I32);
  if (size === 1) return word;
  const shift = Math.log2(size);
  return Number.isInteger(shift)
    ? builder.binary('shl', word, i32(shift), flags)
    : builder.binary('mul', word, i32(size), flags);
}

/** LLVM writes a `float` as the `double` of the same value. */
function floatBits(token: string, bits: 32 | 64): bigint {
  const view = new DataView(new ArrayBuffer(8));
  if (token.startsWith('0x')) view.setBigUint64(0, BigInt(token));
  else view.setFloat64(0, Number(token));
  const wide = view.getBigUint64(0);
  if (bits === 64) return wide;
  // A conversion may change a NaN's payload.
  if (Number.isNaN(view.getFloat64(0))) return ((wide >> 63n) << 31n) | 0x7f800000n | ((wide >> 29n) & 0x7fffffn);
  view.setFloat32(0, view.getFloat64(0));
  return BigInt(view.getUint32(0));
}
