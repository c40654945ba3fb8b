import type { CastOp, Instruction, IrFunction } from './ir.ts';
import { bitWidth, I1, I32, PTR, VOID, type Type } from './types.ts';

function sameType(left: Type, right: Type): boolean {
  if (left.kind === 'struct' && right.kind === 'struct') {
    return left.packed === right.packed && sameTypes(left.fields, right.fields);
  }
  if ('element' in left && 'element' in right) {
    return left.kind === right.kind && left.length === right.length && sameType(left.element, right.element);
  }
  return left === right;
}

function sameTypes(left: readonly Type[], right: readonly Type[]): boolean {
  return left.length === right.length && left.every((type, index) => sameType(type, right[index] ?? VOID));
}

/** A vector's element type, or the type itself. */
export function laneType(type: Type): Type {
  return type.kind === 'vector' ? type.element : type;
}

/** The types of the fields or elements, in order. A scalar has none. */
export function memberTypes(type: Type): readonly Type[] {
  if (type.kind === 'struct') return type.fields;
  return 'element' in type ? new Array<Type>(type.length).fill(type.element) : [];
}

/** `lane`, or a vector of it as long as `shape`. */
function shapedLike(shape: Type, lane: Type): Type {
  return shape.kind === 'vector' ? { ...shape, element: lane } : lane;
}

/** Intrinsics are taken on trust. */
export function isWellTyped(
  instruction: Instruction,
  fn: IrFunction,
  functions: ReadonlyMap<string, IrFunction>,
): boolean {
  const types = instruction.operands.map(({ type }) => type);
  const [first = VOID, second = VOID] = types;
  const result = instruction.result?.type ?? VOID;
  const has = (resultType: Type, ...operandTypes: Type[]): boolean =>
    sameType(result, resultType) && sameTypes(types, operandTypes);
  const { kind } = laneType(first);
  const memberAt = (indices: number[]): Type =>
    indices.reduce((type, index) => memberTypes(type)[index] ?? VOID, first);

  switch (instruction.op) {
    case 'add':
    case 'sub':
    case 'mul':
    case 'udiv':
    case 'sdiv':
    case 'urem':
    case 'srem':
    case 'shl':
    case 'lshr':
    case 'ashr':
    case 'and':
    case 'or':
    case 'xor':
      return kind === 'int' && has(first, first, first);
    case 'fadd':
    case 'fsub':
    case 'fmul':
    case 'fdiv':
      return kind === 'float' && has(first, first, first);
    case 'fneg':
      return kind === 'float' && has(first, first);
    case 'freeze':
      return has(first, first);
    case 'icmp':
      return (kind === 'int' || kind === 'ptr') && has(shapedLike(first, I1), first, first);
    case 'fcmp':
      return kind === 'float' && has(shapedLike(first, I1), first, first);
    case 'select':
      return has(second, first === I1 ? I1 : shapedLike(second, I1), second, second);
    case 'ptradd':
      return laneType(result) === PTR && kind === 'ptr' && laneType(second) === I32;
    case 'alloca':
      return has(PTR);
    case 'load':
      return result !== VOID && has(result, PTR);
    case 'store':
      return has(VOID, first, PTR);
    case 'atomicrmw':
      return has(second, PTR, second);
    case 'cmpxchg':
      return has(second, PTR, second, second);
    case 'fence':
    case 'unreachable':
      return has(VOID);
    case 'call': {
      const callee = functions.get(instruction.callee);
      return !callee || has(callee.returnType, ...callee.parameters.map(({ type }) => type));
    }
    case 'phi':
      return types.every((type) => sameType(type, result));
    case 'extractvalue':
      return has(memberAt(instruction.indices), first);
    case 'insertvalue':
      return has(first, first, memberAt(instruction.indices));
    case 'extractelement':
      return first.kind === 'vector' && second.kind === 'int' && has(first.element, first, second);
    case 'insertelement':
      return first.kind === 'vector' && types[2]?.kind === 'int' && has(first, first, first.element, types[2]);
    case 'shufflevector':
      return first.kind === 'vector' && has({ ...first, length: instruction.mask.length }, first, first);
    case 'br':
      return instruction.targets.length === 1 ? has(VOID) : instruction.targets.length === 2 && has(VOID, I1);
    case 'switch':
      return first.kind === 'int' && has(VOID, first) && instruction.targets.length === instruction.cases.length + 1;
    case 'ret':
      return fn.returnType === VOID ? has(VOID) : has(VOID, fn.returnType);
    case 'bitcast':
      return (
        types.length === 1 && bitWidth(first) === bitWidth(result) && (kind === 'ptr') === (laneType(result) === PTR)
      );
    default:
      return (
        has(shapedLike(first, laneType(result)), first) && isCast(instruction.op, laneType(first), laneType(result))
      );
  }
}

function isCast(op: Exclude<CastOp, 'bitcast'>, from: Type, to: Type): boolean {
  const kinds = `${from.kind} to ${to.kind}`;
  switch (op) {
    case 'trunc':
      return kinds === 'int to int' && bitWidth(from) > bitWidth(to);
    case 'zext':
    case 'sext':
      return kinds === 'int to int' && bitWidth(from) < bitWidth(to);
    case 'fptrunc':
      return kinds === 'float to float' && bitWidth(from) > bitWidth(to);
    case 'fpext':
      return kinds === 'float to float' && bitWidth(from) < bitWidth(to);
    case 'fptoui':
    case 'fptosi':
      return kinds === 'float to int';
    case 'uitofp':
    case 'sitofp':
      return kinds === 'int to float';
    case 'ptrtoint':
      return kinds === 'ptr to int';
    case 'inttoptr':
      return kinds === 'int to ptr';
  }
}
