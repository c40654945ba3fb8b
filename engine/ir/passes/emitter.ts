import { errorAt, type DiagnosticError } from '../../diagnostic.ts';
import { present } from '../../expect.ts';
import { blockAppender, Builder } from '../builder.ts';
import { phisOf } from '../control-flow.ts';
import type { BinaryOp, Block, Instruction, IntPredicate, IrFunction, Register, Value } from '../ir.ts';
import { rewriteInstructions } from '../rewrite.ts';
import { bitWidth, I1, intType, type Type } from '../types.ts';
import { constant, register } from '../values.ts';

/** A number stands for a constant of the other operand's type. */
export type Operand = Value | number | bigint;

type LoopState<State extends Value[]> = { [Index in keyof State]: Value };

/** A builder with the shorthand and the control flow that expansions need. */
export class Emitter extends Builder {
  constructor(
    { block, location }: Builder,
    readonly addBlock: (name: string) => Block,
  ) {
    super(block, location);
  }

  override binary(op: BinaryOp, left: Value, right: Operand, flags?: readonly string[]): Register {
    return super.binary(op, left, valueLike(left, right), flags);
  }

  override compare(predicate: IntPredicate, left: Value, right: Operand): Register {
    return super.compare(predicate, left, valueLike(left, right));
  }

  override select(condition: Value, ifTrue: Value, ifFalse: Operand): Register {
    return super.select(condition, ifTrue, valueLike(ifTrue, ifFalse));
  }

  readonly add = this.operator('add');
  readonly sub = this.operator('sub');
  readonly mul = this.operator('mul');
  readonly and = this.operator('and');
  readonly or = this.operator('or');
  readonly xor = this.operator('xor');
  readonly shl = this.operator('shl');
  readonly lshr = this.operator('lshr');
  readonly ashr = this.operator('ashr');

  not(value: Value): Register {
    return this.xor(value, -1);
  }

  negate(value: Value): Register {
    return this.sub(valueLike(value, 0), value);
  }

  isNegative(value: Value): Register {
    return this.compare('slt', value, 0);
  }

  negateIf(condition: Value, value: Value): Register {
    return this.select(condition, this.negate(value), value);
  }

  /** To an integer of any width. */
  resize(value: Value, type: Type, extension: 'zext' | 'sext' = 'zext'): Value {
    if (value.type === type) return value;
    return this.cast(bitWidth(type) < bitWidth(value.type) ? 'trunc' : extension, value, type);
  }

  /** Any scalar's bits, as an integer. */
  toBits(value: Value): Value {
    const { kind } = value.type;
    if (kind === 'int') return value;
    return this.cast(kind === 'ptr' ? 'ptrtoint' : 'bitcast', value, intType(bitWidth(value.type)));
  }

  fromBits(bits: Value, type: Type): Value {
    return type.kind === 'int' ? bits : this.cast(type.kind === 'ptr' ? 'inttoptr' : 'bitcast', bits, type);
  }

  /** An LLVM intrinsic whose result has the type of its first operand. */
  intrinsic(name: string, first: Value, ...others: Value[]): Register {
    const suffix = `${first.type.kind === 'float' ? 'f' : 'i'}${bitWidth(first.type)}`;
    return this.call(`llvm.${name}.${suffix}`, first.type, [first, ...others]);
  }

  countBits(name: 'ctpop' | 'ctlz' | 'cttz', value: Value): Register {
    const isZeroPoison = name === 'ctpop' ? [] : [constant(I1, 0)];
    return this.intrinsic(name, value, ...isZeroPoison);
  }

  when(condition: Value, body: () => void): void {
    const [then, after] = [this.addBlock('then'), this.addBlock('after')];
    this.branch(condition, then, after);
    this.block = then;
    body();
    this.jump(after);
    this.block = after;
  }

  /** `iterate` gives the next state, and calls `exitIf` once. The code after the loop sees the state at that call. */
  loop<State extends Value[]>(
    name: string,
    initial: [...State],
    iterate: (state: LoopState<State>, exitIf: (condition: Value) => void) => LoopState<State>,
  ): LoopState<State> {
    const before = this.block;
    const header = this.addBlock(name);
    const after = this.addBlock(`${name}.end`);
    this.jump(header);
    this.block = header;
    const state = initial.map((value) => this.value({ op: 'phi', incoming: [before] }, value.type, [value]));
    const next = iterate(state as LoopState<State>, (condition) => {
      const body = this.addBlock(`${name}.body`);
      this.branch(condition, after, body);
      this.block = body;
    });
    for (const [index, phi] of phisOf(header).entries()) {
      phi.operands.push(present(next[index]));
      phi.incoming.push(this.block);
    }
    this.jump(header);
    this.block = after;
    return state as LoopState<State>;
  }

  /** For what a kernel can ask of clang but no device can do. */
  unsupported(what: string): DiagnosticError {
    return errorAt('unsupported', `${what} is not supported in kernels on this device`, this.location);
  }

  private operator(op: BinaryOp): (left: Value, right: Operand) => Register {
    return (left, right) => this.binary(op, left, right);
  }
}

export function valueLike({ type }: Value, operand: Operand): Value {
  return typeof operand === 'object' ? operand : integer(type, operand);
}

/** A constant of a scalar type, by its bits. */
export function integer(type: Type, bits: number | bigint): Value {
  if (type.kind === 'int' || type.kind === 'ptr' || type.kind === 'float') return constant(type, bits);
  throw new Error(`internal error: a scalar was expected, not a ${type.kind}`);
}

export function lowBits(count: number): bigint {
  return (1n << BigInt(count)) - 1n;
}

/** As a `Rewriter`. */
export type Lowering = (instruction: Instruction, emit: Emitter) => Value | 'drop' | undefined;

export function lowerInstructions(fn: IrFunction, lower: Lowering): void {
  rewriteInstructions(fn, (instruction, builder, addBlock) => {
    const emit = new Emitter(builder, addBlock);
    const outcome = lower(instruction, emit);
    builder.block = emit.block;
    return outcome;
  });
}

/** A function of two operands of one type, whose result has that type too. */
export function binaryFunction(
  name: string,
  type: Type,
  body: (emit: Emitter, left: Value, right: Value) => Value,
): IrFunction {
  const [left, right] = [register(type, 'left'), register(type, 'right')];
  const blocks: Block[] = [];
  const addBlock = blockAppender(blocks);
  const emit = new Emitter(new Builder(addBlock('entry')), addBlock);
  emit.effect({ op: 'ret' }, [body(emit, left, right)]);
  return { name, parameters: [left, right], returnType: type, blocks };
}
