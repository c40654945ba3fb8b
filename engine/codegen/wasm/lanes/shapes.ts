/** How a value differs between neighbouring work-items, when they run as the lanes of a vector. */
import { type ShapeRule, UNIFORM } from '../../../ir/analysis/divergence.ts';
import { axisOf, Intrinsic } from '../../../ir/intrinsics.ts';
import type { Instruction, Operation } from '../../../ir/ir.ts';
import { operand } from '../../../ir/rewrite.ts';
import { I32, PTR, roundUp } from '../../../ir/types.ts';

export const shapeOfResult: ShapeRule = (instruction, shapeOf) => {
  if (instruction.op === 'alloca') return roundUp(instruction.size, instruction.align);
  if (instruction.op === 'call' && isIdAlongLanes(instruction.callee, axisOf(instruction))) return 1;
  const shapes = instruction.operands.map(shapeOf);
  if (shapes.every((shape) => shape === UNIFORM)) return UNIFORM;
  const type = instruction.result?.type;
  const strides = shapes.filter((shape) => shape !== 'varying');
  if (strides.length < shapes.length || (type !== I32 && type !== PTR)) return 'varying';
  return strideOf(instruction, strides) ?? 'varying';
};

/** For a first lane that may not be running: its bits need not be disjoint, though those of the others are. */
export function withoutPromises(instruction: Instruction): Operation {
  return instruction.op === 'or' && instruction.flags?.includes('disjoint') ? { op: 'add' } : instruction;
}

function isIdAlongLanes(callee: string, axis: number): boolean {
  return (callee === Intrinsic.globalId || callee === Intrinsic.localId) && axis === 0;
}

/** All arithmetic wraps at 32 bits, and strides do too. */
function strideOf(instruction: Instruction, [first = 0, second = 0, third]: readonly number[]): number | undefined {
  const last = instruction.operands.at(-1);
  const factor = last?.kind === 'constant' ? Number(last.bits) : undefined;
  switch (instruction.op) {
    case 'add':
    case 'ptradd':
      return (first + second) | 0;
    case 'or':
      return instruction.flags?.includes('disjoint') ? (first + second) | 0 : undefined;
    case 'sub':
      return (first - second) | 0;
    case 'xor':
      return factor === 0xffffffff ? -first | 0 : undefined;
    case 'mul':
      return factor === undefined ? undefined : Math.imul(first, factor);
    case 'shl':
      return factor === undefined || factor > 31 ? undefined : first << factor;
    case 'freeze':
    case 'ptrtoint':
    case 'inttoptr':
      return [I32, PTR].some((type) => type === operand(instruction, 0).type) ? first : undefined;
    case 'select':
      return first === UNIFORM && second === third ? second : undefined;
    default:
      return undefined;
  }
}
