import { PairIntrinsic } from '../intrinsics.ts';
import type { BinaryOp, Instruction, InstructionOf, IntPredicate, Operation, Register, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { bitWidth, I1 } from '../types.ts';
import { integer, lowBits } from './emitter.ts';
import { foldConstants, holdsFor } from './fold-constants.ts';

/** A value that equals the result, or a simpler way to compute it. */
export type Simplification = Value | (Operation & { operands: Value[] });

const COMMUTATIVE: readonly Instruction['op'][] = ['add', 'mul', 'and', 'or', 'xor'];
const INVERSE: Record<IntPredicate, IntPredicate> = {
  ...{ eq: 'ne', ne: 'eq' },
  ...{ ult: 'uge', uge: 'ult', ugt: 'ule', ule: 'ugt' },
  ...{ slt: 'sge', sge: 'slt', sgt: 'sle', sle: 'sgt' },
};
const UNDOING: Partial<Record<Instruction['op'], readonly Instruction['op'][]>> = {
  trunc: ['zext', 'sext'],
  bitcast: ['bitcast'],
  inttoptr: ['ptrtoint'],
  ptrtoint: ['inttoptr'],
};

export function isSameValue(left: Value, right: Value): boolean {
  return left === right || (left.type === right.type && left.kind === 'constant' && left.bits === bitsOf(right));
}

function bitsOf(value: Value | undefined): bigint | undefined {
  return value?.kind === 'constant' ? value.bits : undefined;
}

/** Identities of integers, which clear up after the expansions. None brings in a new type or kind of operation. */
export class Algebra {
  private readonly definitions = new Map<Value, Instruction>();
  private readonly masks = new Map<Value, bigint>();

  /** Call this for each instruction that stays, definitions before their uses. */
  learn(instruction: Instruction, result: Register): void {
    this.definitions.set(result, instruction);
    if (result.type.kind === 'int') this.masks.set(result, this.resultBits(instruction));
  }

  simplify(instruction: Instruction): Simplification | undefined {
    const { type } = resultOf(instruction);
    const folded = foldConstants(instruction, type);
    if (folded) return folded;
    if (type.kind === 'int' && this.resultBits(instruction) === 0n) return integer(type, 0);
    switch (instruction.op) {
      case 'select':
        return simplifySelect(operand(instruction, 0), operand(instruction, 1), operand(instruction, 2));
      case 'icmp':
        return type === I1 ? this.simplifyComparison(instruction) : undefined;
      case 'call':
        return this.simplifyPair(instruction);
      case 'trunc':
      case 'bitcast':
      case 'inttoptr':
      case 'ptrtoint':
        return this.simplifyCast(instruction);
      default:
        return type.kind === 'int' || type.kind === 'ptr' ? this.simplifyArithmetic(instruction) : undefined;
    }
  }

  /** The bits that can be set. */
  private possibleBits(value: Value): bigint {
    return bitsOf(value) ?? this.masks.get(value) ?? lowBits(bitWidth(value.type));
  }

  private resultBits(instruction: Instruction): bigint {
    const width = bitWidth(resultOf(instruction).type);
    const all = lowBits(width);
    const of = (index: number): bigint => this.possibleBits(operand(instruction, index));
    const amount = bitsOf(instruction.operands[1]);
    switch (instruction.op) {
      case 'and':
        return of(0) & of(1);
      case 'or':
      case 'xor':
        return of(0) | of(1);
      case 'select':
        return of(1) | of(2);
      case 'zext':
      case 'trunc':
        return of(0) & all;
      case 'mul':
        return -((of(0) & -of(0)) * (of(1) & -of(1))) & all;
      case 'shl':
        return (amount !== undefined && amount < width ? of(0) << amount : -(of(0) & -of(0))) & all;
      case 'lshr':
        return amount !== undefined && amount < width ? of(0) >> amount : of(0) && all;
      default:
        return all;
    }
  }

  private simplifyArithmetic(instruction: Instruction): Simplification | undefined {
    const { op } = instruction;
    const [left, right] = instruction.operands;
    if (!left || !right || !isArithmetic(op)) return undefined;
    if (COMMUTATIVE.includes(op) && left.kind === 'constant') return { op, operands: [right, left] };
    if (left === right && (op === 'and' || op === 'or')) return left;
    if (left === right && (op === 'xor' || op === 'sub')) return integer(left.type, 0);
    if (right.kind !== 'constant') return undefined;

    const { bits } = right;
    const isAllOnes = bits === lowBits(bitWidth(right.type));
    if (op === 'and' ? (this.possibleBits(left) & ~bits) === 0n : bits === NEUTRAL.get(op)) return left;
    if (op === 'or' && isAllOnes) return right;
    if (op === 'urem' && (bits & (bits - 1n)) === 0n)
      return { op: 'and', operands: [left, integer(left.type, bits - 1n)] };

    const inner = this.definitions.get(left);
    if (op === 'xor' && isAllOnes && inner?.op === 'icmp') {
      return { op: 'icmp', predicate: INVERSE[inner.predicate], operands: [...inner.operands] };
    }
    const innerRight = inner?.op === op ? inner.operands[1] : undefined;
    if (!inner || innerRight?.kind !== 'constant') return undefined;
    if (op === 'shl' || op === 'lshr') {
      const total = bits + innerRight.bits;
      return total < bitWidth(left.type) ? { op, operands: [operand(inner, 0), integer(left.type, total)] } : undefined;
    }
    const isAssociative = op === 'ptradd' || COMMUTATIVE.includes(op);
    const merged = isAssociative && foldConstants({ op, operands: [innerRight, right] }, right.type);
    return merged ? { op, operands: [operand(inner, 0), merged] } : undefined;
  }

  private simplifyComparison(instruction: InstructionOf<'icmp'>): Simplification | undefined {
    const { predicate } = instruction;
    const [left, right] = [operand(instruction, 0), operand(instruction, 1)];
    if (left === right) return integer(I1, BigInt(holdsFor(predicate, 0n)));
    if (right.kind !== 'constant' || predicate.startsWith('s')) return undefined;
    const atMost = holdsFor(predicate, this.possibleBits(left) - right.bits);
    const isMonotonic = predicate.startsWith('u') || this.possibleBits(left) < right.bits;
    if (isMonotonic && atMost === holdsFor(predicate, -right.bits)) return integer(I1, BigInt(atMost));

    const inner = this.definitions.get(left);
    const flag = inner?.op === 'zext' ? operand(inner, 0) : undefined;
    if (flag?.type !== I1) return undefined;
    return atMost ? flag : { op: 'xor', operands: [flag, integer(I1, 1)] };
  }

  private simplifyCast(instruction: Instruction): Simplification | undefined {
    const { type } = resultOf(instruction);
    const inner = this.definitions.get(operand(instruction, 0));
    const [source, mask] = inner?.operands ?? [];
    if (!inner || !source) return undefined;
    if (
      UNDOING[instruction.op]?.includes(inner.op) &&
      source.type === type &&
      bitWidth(operand(instruction, 0).type) >= bitWidth(type)
    ) {
      return source;
    }
    const isMaskUseless = inner.op === 'and' && (lowBits(bitWidth(type)) & ~(bitsOf(mask) ?? 0n)) === 0n;
    return instruction.op === 'trunc' && isMaskUseless ? { op: 'trunc', operands: [source] } : undefined;
  }

  private simplifyPair({ callee, operands }: InstructionOf<'call'>): Value | undefined {
    const operandsOf = (value: Value | undefined, name: string): Value[] => {
      const definition = value && this.definitions.get(value);
      return definition?.op === 'call' && definition.callee === name ? definition.operands : [];
    };
    if (callee === PairIntrinsic.low) return operandsOf(operands[0], PairIntrinsic.make)[0];
    if (callee === PairIntrinsic.high) return operandsOf(operands[0], PairIntrinsic.make)[1];
    if (callee !== PairIntrinsic.make) return undefined;
    const [whole] = operandsOf(operands[0], PairIntrinsic.low);
    return whole === operandsOf(operands[1], PairIntrinsic.high)[0] ? whole : undefined;
  }
}

const NEUTRAL = new Map<Instruction['op'], bigint>([
  ...(['add', 'sub', 'or', 'xor', 'shl', 'lshr', 'ashr', 'ptradd'] as const).map((op) => [op, 0n] as const),
  ...(['mul', 'udiv', 'sdiv'] as const).map((op) => [op, 1n] as const),
]);

function isArithmetic(op: Instruction['op']): op is BinaryOp | 'ptradd' {
  return op === 'and' || op === 'urem' || NEUTRAL.has(op);
}

function simplifySelect(condition: Value, ifTrue: Value, ifFalse: Value): Simplification | undefined {
  if (condition.kind === 'constant') return condition.bits ? ifTrue : ifFalse;
  if (isSameValue(ifTrue, ifFalse)) return ifTrue;
  if (ifTrue.type !== I1) return undefined;
  if (bitsOf(ifFalse) === 0n) return { op: 'and', operands: [condition, ifTrue] };
  return bitsOf(ifTrue) === 1n ? { op: 'or', operands: [condition, ifFalse] } : undefined;
}
