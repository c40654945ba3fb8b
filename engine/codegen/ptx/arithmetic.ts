import { llvmIntrinsicName } from '../../ir/intrinsics.ts';
import type { BinaryOp, CastOp, FloatPredicate, Instruction, InstructionOf } from '../../ir/ir.ts';
import { operand, resultOf } from '../../ir/rewrite.ts';
import { bitWidth, I1, I64 } from '../../ir/types.ts';
import { classOf, suffixOf, type PtxWriter } from './writer.ts';

type Form = readonly [opcode: string, sign: 'u' | 's' | 'b'];

/** `.rn` also forbids fusing: clang has marked what may be fused, as `fmuladd`. */
const BINARY: Record<BinaryOp, Form> = {
  add: ['add', 's'],
  sub: ['sub', 's'],
  mul: ['mul.lo', 's'],
  udiv: ['div', 'u'],
  sdiv: ['div', 's'],
  urem: ['rem', 'u'],
  srem: ['rem', 's'],
  shl: ['shl', 'b'],
  lshr: ['shr', 'u'],
  ashr: ['shr', 's'],
  and: ['and', 'b'],
  or: ['or', 'b'],
  xor: ['xor', 'b'],
  fadd: ['add.rn', 'b'],
  fsub: ['sub.rn', 'b'],
  fmul: ['mul.rn', 'b'],
  fdiv: ['div.rn', 'b'],
};

const INTRINSICS: Readonly<Record<string, Form>> = {
  fabs: ['abs', 'b'],
  sqrt: ['sqrt.rn', 'b'],
  rsqrt: ['rsqrt.approx', 'b'],
  fma: ['fma.rn', 'b'],
  fmuladd: ['fma.rn', 'b'],
  minnum: ['min', 'b'],
  maxnum: ['max', 'b'],
  smin: ['min', 's'],
  smax: ['max', 's'],
  umin: ['min', 'u'],
  umax: ['max', 'u'],
};

const ROUNDINGS: Readonly<Record<string, string>> = { floor: 'rmi', ceil: 'rpi', trunc: 'rzi', rint: 'rni' };

/** Whatever computes a value from its operands alone. */
export function writeArithmetic(out: PtxWriter, instruction: Instruction): void {
  const result = resultOf(instruction);
  const target = out.value(result);
  const operands = (): string[] => instruction.operands.map((value) => out.value(value));
  const { type } = operand(instruction, 0);
  switch (instruction.op) {
    case 'ptradd':
      return out.emit('add.s32', target, ...operands());
    case 'fneg':
      return out.emit(`neg.${classOf(type)}`, target, ...operands());
    case 'icmp': {
      const [, sign = 'u', relation = ''] = /^([us])?(..)$/.exec(instruction.predicate) ?? [];
      return out.emit(`setp.${relation}.${suffixOf(type, sign === 's' ? 's' : 'u')}`, target, ...operands());
    }
    case 'fcmp':
      return out.emit(`setp.${floatRelation(instruction.predicate)}.${classOf(type)}`, target, ...operands());
    case 'select': {
      const [condition = '', ifTrue = '', ifFalse = ''] = operands();
      if (result.type !== I1) return out.emit(`selp.${classOf(result.type)}`, target, ifTrue, ifFalse, condition);
      out.emit('mov.pred', target, ifFalse);
      return out.emit(`@${condition} mov.pred`, target, ifTrue);
    }
    case 'call':
      return writeIntrinsic(out, instruction);
    default:
      return instruction.op in BINARY
        ? writeBinary(out, instruction, instruction.op as BinaryOp)
        : writeCast(out, instruction, instruction.op as CastOp);
  }
}

function floatRelation(predicate: FloatPredicate): string {
  if (predicate === 'ord' || predicate === 'uno') return predicate === 'ord' ? 'num' : 'nan';
  return predicate.slice(1) + (predicate.startsWith('u') ? 'u' : '');
}

function writeBinary(out: PtxWriter, instruction: Instruction, op: BinaryOp): void {
  const [opcode, sign] = BINARY[op];
  const [left, right] = [operand(instruction, 0), operand(instruction, 1)];
  // A shift's amount has 32 bits whatever is shifted.
  const narrows = opcode.startsWith('sh') && right.type === I64 && right.kind === 'register';
  const second = narrows ? out.compute('b32', 'cvt.u32.u64', out.value(right)) : out.value(right);
  out.emit(`${opcode}.${suffixOf(left.type, sign)}`, out.value(resultOf(instruction)), out.value(left), second);
}

function writeCast(out: PtxWriter, instruction: Instruction, op: CastOp): void {
  const [result, source] = [resultOf(instruction), operand(instruction, 0)];
  const [target, from] = [out.value(result), out.register(source)];
  const convert = (rounding: string, sign: 'u' | 's'): void =>
    out.emit(`cvt${rounding}.${suffixOf(result.type, sign)}.${suffixOf(source.type, sign)}`, target, from);
  if (source.type === I1) return out.emit(`selp.${classOf(result.type)}`, target, op === 'sext' ? -1 : 1, 0, from);
  switch (op) {
    case 'fptrunc':
    case 'uitofp':
      return convert('.rn', 'u');
    case 'sitofp':
      return convert('.rn', 's');
    case 'fptoui':
      return convert('.rzi', 'u');
    case 'fptosi':
      return convert('.rzi', 's');
    default:
      // Narrow loads have extended their value already, and narrow stores cut it.
      if (op === 'bitcast' || classOf(result.type) === classOf(source.type))
        return out.emit(`mov.b${Math.max(bitWidth(result.type), 32)}`, target, from);
      return convert('', op === 'sext' ? 's' : 'u');
  }
}

function writeIntrinsic(out: PtxWriter, call: InstructionOf<'call'>): void {
  const name = llvmIntrinsicName(call.callee) ?? call.callee;
  const target = out.value(resultOf(call));
  const first = operand(call, 0);
  const kind = classOf(first.type);
  const [form, rounding] = [INTRINSICS[name], ROUNDINGS[name]];
  if (form)
    return out.emit(
      `${form[0]}.${suffixOf(first.type, form[1])}`,
      target,
      ...call.operands.map((value) => out.value(value)),
    );
  if (rounding) return out.emit(`cvt.${rounding}.${kind}.${kind}`, target, out.register(first));
  if (name === 'copysign') return out.emit(`copysign.${kind}`, target, out.value(operand(call, 1)), out.value(first));
  if (name !== 'ctpop' && name !== 'ctlz' && name !== 'cttz')
    throw new Error(`internal error: no PTX for ${call.callee}`);

  const bits = name === 'cttz' ? out.compute(kind, `brev.${kind}`, out.value(first)) : out.value(first);
  const count = out.compute('b32', `${name === 'ctpop' ? 'popc' : 'clz'}.${kind}`, bits);
  out.emit(kind === 'b64' ? 'cvt.u64.u32' : 'mov.b32', target, count);
}
