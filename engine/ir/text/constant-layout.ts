import { present } from '../../expect.ts';
import { Builder, newBlock } from '../builder.ts';
import type { Value } from '../ir.ts';
import type { ConstantData } from '../kernel.ts';
import { operand } from '../rewrite.ts';
import { alignOf, fieldOffset, PTR, roundUp, sizeOf, storeSize, type Type } from '../types.ts';
import { register, undefinedValue, zeroValue } from '../values.ts';
import type { Outline } from './outline.ts';
import type { TypeReader } from './read-type.ts';
import { ValueReader } from './read-value.ts';
import { IrSyntaxError, Tokens } from './tokens.ts';

const MOST_BYTES = 256 << 20;

/** Packs the constant globals that code asks for into one block. */
export class ConstantLayout {
  private readonly offsets = new Map<string, number>();
  private readonly unread: { offset: number; type: Type; tokens: Tokens }[] = [];
  private size = 0;

  /** Addresses in initialisers become instructions on `base`, which `resolve` then works out. */
  private readonly base = register(PTR);
  private readonly expressions = new Builder(newBlock(''));
  private readonly values: ValueReader;

  constructor(
    private readonly outline: Outline,
    types: TypeReader,
  ) {
    this.values = new ValueReader(types, {
      expressions: this.expressions,
      local: (_, type) => undefinedValue(type),
      global: (name) => {
        const offset = this.offsetOf(name);
        return offset === undefined ? zeroValue(PTR) : this.expressions.offset(this.base, offset);
      },
    });
  }

  /** Undefined for a function, which has no address on a device. */
  offsetOf(name: string): number | undefined {
    const symbol = this.outline.symbols.get(name);
    if (!symbol) throw new IrSyntaxError(`'@${name}' is not defined`);
    if (symbol.kind !== 'variable') return undefined;
    return this.offsets.get(name) ?? this.place(name, symbol.text);
  }

  data(): ConstantData {
    // An initialiser may place further globals, which this loop then reaches, however long their chain.
    const contents: { offset: number; value: Value }[] = [];
    for (const { offset, type, tokens } of this.unread)
      contents.push({ offset, value: this.values.read(tokens, type) });
    const bytes = new Uint8Array(roundUp(this.size, 4));
    const relocations: number[] = [];
    const write = (value: Value, at: number): void => {
      if (value.kind === 'aggregate') {
        const { type } = value;
        value.elements.forEach((element, index) =>
          write(element, at + (type.kind === 'struct' ? fieldOffset(type, index) : index * sizeOf(type.element))),
        );
      } else if (value.kind !== 'undefined') {
        const { bits, bases } = this.resolve(value);
        if (bases !== 0) relocations.push(at);
        for (let byte = 0; byte < storeSize(value.type); byte++)
          bytes[at + byte] = Number((bits >> BigInt(8 * byte)) & 0xffn);
      }
    };
    for (const { value, offset } of contents) write(value, offset);
    return { bytes, relocations };
  }

  private place(name: string, definition: string): number {
    const tokens = new Tokens(definition);
    while (!tokens.accept('constant') && !tokens.accept('global')) tokens.next();
    const type = this.values.types.read(tokens);
    const align = Math.max(4, Number(/, align (\d+)[^"]*$/.exec(definition)?.[1] ?? alignOf(type)));
    const offset = roundUp(this.size, align);
    this.size = offset + sizeOf(type);
    if (!(this.size <= MOST_BYTES)) throw new IrSyntaxError(`its constants take more than ${MOST_BYTES >> 20} MiB`);
    this.offsets.set(name, offset);
    this.unread.push({ offset, type, tokens });
    return offset;
  }

  /** A value is `bits` plus the block's address `bases` times: once, or not at all. */
  private resolve(value: Value): { bits: bigint; bases: number } {
    if (value.kind === 'constant') return { bits: value.bits, bases: 0 };
    if (value === this.base) return { bits: 0n, bases: 1 };
    const source = present(
      this.expressions.block.instructions.find(({ result }) => result === value),
      'a constant expression',
    );
    const left = this.resolve(operand(source, 0));
    if (source.operands.length === 1) return left;
    const right = this.resolve(operand(source, 1));
    if (source.op === 'ptradd' || source.op === 'add')
      return { bits: left.bits + right.bits, bases: left.bases + right.bases };
    if (source.op === 'sub' && right.bases <= left.bases)
      return { bits: left.bits - right.bits, bases: left.bases - right.bases };
    throw new IrSyntaxError(`a constant uses '${source.op}' on an address`);
  }
}
