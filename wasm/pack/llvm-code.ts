/** Rewrites clang.wasm's functions, as `adapt-llvm.ts` describes. */
import { present } from '../../engine/expect.ts';
import type { ByteReader } from '../../engine/formats/bytes.ts';
import { ByteList } from './byte-list.ts';

export const Section = {
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  element: 9,
  code: 10,
  data: 11,
} as const;

export const Op = {
  unreachable: 0x00,
  if: 0x04,
  end: 0x0b,
  branchTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  local: 0x20,
  global: 0x23,
  constant: 0x41,
  longConstant: 0x42,
  below: 0x49,
  prefix: 0xfc,
} as const;
const FLOAT_BYTES: Partial<Record<number, number>> = { 0x43: 4, 0x44: 8 };
/** memory.size, i32.const 16, i32.shl */
const MEMORY_END = Uint8Array.of(0x3f, 0, Op.constant, 16, 0x74);
/** How often malloc names `__heap_end`, all as it sets itself up. */
const HEAP_END_USES = 4;
/** `__assert_fail` takes the expression, the file, the line and the function. */
const ASSERTION_ARGUMENTS = 4;

/** How many numbers follow each opcode. The module has no SIMD, atomics or exceptions. */
const IMMEDIATES = Uint8Array.from({ length: 256 }, (_, op) => {
  if (op === 0x11 || (op >= 0x28 && op <= 0x3e)) return 2;
  return Number([0x02, 0x03, 0x04, 0x0c, 0x0d, 0x3f, 0x40].includes(op) || (op >= 0x20 && op <= 0x24));
});
/** Of `memory.copy` and `memory.fill`. */
const PREFIXED_IMMEDIATES: Partial<Record<number, number>> = { 10: 2, 11: 1 };

export interface FunctionBody {
  readonly locals: Uint8Array;
  readonly instructions: Uint8Array;
  readonly callees: readonly number[];
}

export class CodeRewriter {
  /** A flag for each static address. Any number that could be one counts. */
  readonly used: Uint8Array;
  readonly assertionTexts = new Set<number>();
  private assertFail?: number;
  private input: Uint8Array = new Uint8Array();
  private position = 0;
  private heapEndUses = 0;
  private callees: number[] = [];

  constructor(
    private readonly heapEnd: number,
    private readonly renumber: (index: number) => number,
  ) {
    this.used = new Uint8Array(heapEnd);
  }

  functions(reader: ByteReader): FunctionBody[] {
    const body = new ByteList();
    const bodies = Array.from({ length: reader.varint('the number of functions') }, () => {
      this.input = reader.part(reader.varint("a function's size"), 'a function').bytes;
      this.position = body.length = 0;
      this.callees = [];
      // Each group of locals has a count and a type.
      this.copy(2 * this.copy(1, body), body);
      const locals = body.bytes.slice();
      while (this.position < this.input.length) if (!this.skipAssertion()) this.instruction(body);
      return { locals, instructions: body.bytes.slice(locals.length), callees: this.callees };
    });
    if (this.heapEndUses !== HEAP_END_USES) throw new Error("clang.wasm's malloc is not the one that was expected");
    return bodies;
  }

  private instruction(output: ByteList): void {
    const op = present(this.input[this.position++]);
    if (op === Op.constant) return this.constant(this.signed(), output);
    output.push(op);
    if (op === Op.call) this.callee(output);
    else if (op === Op.branchTable) this.copy(this.copy(1, output) + 1, output);
    else if (op === Op.prefix) this.copy(PREFIXED_IMMEDIATES[this.copy(1, output)] ?? 0, output);
    else if (op === Op.longConstant) {
      do output.push(present(this.input[this.position]));
      while (present(this.input[this.position++]) >= 0x80);
    } else if (op > Op.longConstant) {
      for (let left = FLOAT_BYTES[op] ?? 0; left > 0; left--) output.push(present(this.input[this.position++]));
    } else this.copy(present(IMMEDIATES[op]), output);
  }

  private callee(output: ByteList): void {
    const index = this.renumber(this.unsigned());
    this.callees.push(index);
    output.unsigned(index);
  }

  private constant(value: number, output: ByteList): void {
    if (value === this.heapEnd) {
      this.heapEndUses++;
      output.append(MEMORY_END);
    } else {
      output.push(Op.constant);
      output.signed(this.use(value));
    }
  }

  /** Passes over the call of `__assert_fail` that starts here, if one does, up to the trap after it. */
  private skipAssertion(): boolean {
    const { input, position: start } = this;
    if (input[start] !== Op.constant) return false;
    const values: number[] = [];
    while (input[this.position++] === Op.constant) values.push(this.signed());
    const callee = values.length === ASSERTION_ARGUMENTS && input[this.position - 1] === Op.call && this.unsigned();
    if (callee === false || input[this.position] !== Op.unreachable) {
      this.position = start;
      return false;
    }
    if (callee !== (this.assertFail ??= callee)) throw new Error('clang.wasm has two functions like __assert_fail');
    for (const address of values.toSpliced(2, 1)) this.assertionTexts.add(address);
    return true;
  }

  /** Copies unsigned numbers without their padding, and gives the last. */
  private copy(count: number, output: ByteList): number {
    let value = 0;
    for (let left = count; left > 0; left--) output.unsigned((value = this.use(this.unsigned())));
    return value;
  }

  private use(value: number): number {
    if (value >= 0 && value < this.heapEnd) this.used[value] = 1;
    return value;
  }

  private unsigned(): number {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = present(this.input[this.position++]);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  private signed(): number {
    const start = this.position;
    const value = this.unsigned();
    const spare = Math.max(32 - 7 * (this.position - start), 0);
    return (value << spare) >> spare;
  }
}
