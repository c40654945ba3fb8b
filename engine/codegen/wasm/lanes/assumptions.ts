/**
 * What is nearly always true of neighbouring work-items, though not at the edges: `i < n` is the same for all, `x == 0`
 * is false, `i / n` is one number and `i % n` or `min(i, n)` counts up. The lanes are compiled on those assumptions,
 * which spares them masks and gathers, and `edgeTest` leaves the edges to the plain copy.
 */
import { type Shape, type ShapeRule, UNIFORM } from '../../../ir/analysis/divergence.ts';
import { entryOf, reversePostorder } from '../../../ir/control-flow.ts';
import { FIXED_FOR_AN_ITEM, Intrinsic, llvmIntrinsicName } from '../../../ir/intrinsics.ts';
import { DIVISIONS, type Instruction, type IrFunction, type Value } from '../../../ir/ir.ts';
import { removeDeadCode } from '../../../ir/passes/remove-dead-code.ts';
import { simplifyControlFlow } from '../../../ir/passes/simplify-control-flow.ts';
import { cloneFunction, isCallTo, operand, resultOf, rewriteInstructions } from '../../../ir/rewrite.ts';
import { I1, I32 } from '../../../ir/types.ts';
import { constant } from '../../../ir/values.ts';
import { SHIFTS } from './lane-code.ts';
import { shapeOfResult } from './shapes.ts';

const ARITHMETIC = [
  ...DIVISIONS,
  ...SHIFTS,
  ...'add sub mul and or xor ptradd icmp select freeze trunc zext sext'.split(' '),
];
const CLAMPS: readonly unknown[] = ['smin', 'smax', 'umin', 'umax', 'usub.sat'];
/** So that the lanes of a value span far less than its range. */
const LARGEST_STRIDE = 1 << 16;
/** A constant divisor must leave runs of work-items that are a multiple of the first, or at least the second. */
const [ALIGNED_RUN, LONG_RUN] = [16, 64];

/** A value that can be worked out before the work-items start. */
interface Foreseen {
  readonly source: Instruction;
  readonly stride: number;
  /** It follows a local id, or something else that starts again within a few vectors. */
  readonly isShort: boolean;
}

export class Assumptions {
  readonly foreseen = new Map<Value, Foreseen>();
  /** The part of `foreseen` whose strides are not certain. */
  readonly assumed = new Map<Value, Foreseen>();

  /**
   * Nothing writes to what the `readOnly` parameters point at. `isBold` also assumes what is likely to fail somewhere in
   * each work-group.
   */
  constructor(
    readonly fn: IrFunction,
    private readonly readOnly: readonly Value[],
    private readonly isBold: boolean,
  ) {
    for (const block of reversePostorder(entryOf(fn))) for (const each of block.instructions) this.foresee(each);
  }

  readonly shapeOfResult: ShapeRule = (instruction, shapeOf) => {
    const assumed = this.assumed.get(resultOf(instruction));
    const applies = assumed && instruction.operands.every((value) => shapeOf(value) === this.strideOf(value));
    return applies ? assumed.stride : shapeOfResult(instruction, shapeOf);
  };

  /** A copy of the function, without the code that only the edges reach. */
  awayFromEdges(): IrFunction {
    const fn = cloneFunction(this.fn);
    rewriteInstructions(fn, (each) =>
      isEquality(each) && this.assumed.has(resultOf(each)) ? constant(I1, Number(each.predicate === 'ne')) : undefined,
    );
    simplifyControlFlow(fn);
    removeDeadCode(fn);
    return fn;
  }

  private readonly strideOf = (value: Value): Shape =>
    value.kind === 'constant' || this.fn.parameters.some((parameter) => parameter === value)
      ? UNIFORM
      : (this.foreseen.get(value)?.stride ?? 'varying');

  private foresee(source: Instruction): void {
    const { result, operands } = source;
    if (!result || !this.canRunEarly(source) || operands.map(this.strideOf).includes('varying')) return;
    const isShort = isCallTo(source, Intrinsic.localId) || this.inheritsShortness(source);
    const certain = shapeOfResult(source, this.strideOf);
    if (certain !== 'varying') {
      this.foreseen.set(result, { source, stride: certain, isShort });
      return;
    }
    if (source.op === 'select' && !this.assumed.has(operand(source, 0))) return;
    const strides = operands.map(this.strideOf).map(Number);
    const stride = likelyStride(source, strides);
    const period = periodOf(source);
    if (stride === undefined || (isShort && period === undefined && !this.isBold)) return;
    const foreseen = { source, stride, isShort: isShort || (stride !== UNIFORM && period !== undefined) };
    this.foreseen.set(result, foreseen);
    this.assumed.set(result, foreseen);
  }

  /** A local id plus the start of a tile is an index like any other. */
  private inheritsShortness({ op, operands }: Instruction): boolean {
    const shortness = operands.flatMap((value) => this.foreseen.get(value)?.isShort ?? []);
    return shortness.includes(true) && (op !== 'add' || !shortness.includes(false));
  }

  private canRunEarly(instruction: Instruction): boolean {
    if (instruction.op === 'load') return this.isReadOnly(operand(instruction, 0));
    if (instruction.op !== 'call') return ARITHMETIC.includes(instruction.op);
    return FIXED_FOR_AN_ITEM.includes(instruction.callee) || CLAMPS.includes(llvmIntrinsicName(instruction.callee));
  }

  private isReadOnly(pointer: Value): boolean {
    const source = this.foreseen.get(pointer)?.source;
    if (source?.op !== 'ptradd') return this.readOnly.includes(pointer);
    return operand(source, 1).kind === 'constant' && this.isReadOnly(operand(source, 0));
  }
}

export function isEquality(instruction: Instruction): instruction is Instruction & { op: 'icmp' } {
  return instruction.op === 'icmp' && (instruction.predicate === 'eq' || instruction.predicate === 'ne');
}

/** The constant that an operation divides by, in whatever way LLVM spells the division. */
function periodOf({ op, operands: [, second] }: Instruction): number | undefined {
  if (second?.kind !== 'constant') return undefined;
  const bits = Number(second.bits);
  if (op === 'lshr' || op === 'ashr') return 2 ** bits;
  if (op !== 'and') return DIVISIONS.includes(op) ? bits : undefined;
  return [bits + 1, 2 ** 32 - bits].find((period) => Number.isInteger(Math.log2(period)));
}

function likelyStride(source: Instruction, strides: readonly number[]): number | undefined {
  const [first = 0, second = 0, third = 0] = strides;
  const values = source.operands.slice(Number(source.op === 'select'));
  if (values.some(({ type }) => type !== I32) || strides.some((each) => Math.abs(each) > LARGEST_STRIDE))
    return undefined;
  if (source.op === 'icmp') return isEquality(source) && first === second ? undefined : UNIFORM;
  if (source.op === 'select') return second || third;
  if (source.op === 'call' && second === UNIFORM) return first;
  if (source.op === 'call') return first === UNIFORM && !source.callee.includes('.sat') ? second : undefined;

  const period = periodOf(source);
  const run = period === undefined ? Infinity : period / Math.abs(first);
  if (second !== UNIFORM || (run % ALIGNED_RUN !== 0 && run < LONG_RUN)) return undefined;
  if (period === undefined && !DIVISIONS.includes(source.op)) return undefined;
  const last = operand(source, 1);
  const keepsLowBits = source.op === 'and' && last.kind === 'constant' && last.bits % 2n === 1n;
  return keepsLowBits || source.op === 'urem' || source.op === 'srem' ? first : UNIFORM;
}
