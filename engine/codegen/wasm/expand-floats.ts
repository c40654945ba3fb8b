/** Floating-point intrinsics that wasm lacks. LLVM would call libc for them, which is slow and cannot be vectorised. */
import { present } from '../../expect.ts';
import { llvmIntrinsicName } from '../../ir/intrinsics.ts';
import type { FloatPredicate, IrFunction, Value } from '../../ir/ir.ts';
import { type Emitter, lowerInstructions } from '../../ir/passes/emitter.ts';
import { splitMultiplyAdds } from '../../ir/passes/split-multiply-adds.ts';
import { F32, F64, I1 } from '../../ir/types.ts';
import { zeroValue } from '../../ir/values.ts';

export function expandFloats(fn: IrFunction): void {
  splitMultiplyAdds(fn, [F32, F64]);
  lowerInstructions(fn, (instruction, emit) => {
    const type = instruction.result?.type;
    if (instruction.op !== 'call' || type?.kind !== 'float') return undefined;
    const [a, b, c] = instruction.operands;
    switch (llvmIntrinsicName(instruction.callee)) {
      case 'minnum':
        return pick(emit, 'olt', present(a), present(b));
      case 'maxnum':
        return pick(emit, 'ogt', present(a), present(b));
      case 'fma':
        return type === F32 ? fuse(emit, present(a), present(b), present(c)) : undefined;
      default:
        return undefined;
    }
  });
}

function compare(emit: Emitter, predicate: FloatPredicate, left: Value, right: Value): Value {
  return emit.value({ op: 'fcmp', predicate }, I1, [left, right]);
}

function pick(emit: Emitter, predicate: 'olt' | 'ogt', left: Value, right: Value): Value {
  return emit.select(emit.or(compare(emit, predicate, left, right), compare(emit, 'uno', right, right)), left, right);
}

/** A double holds the product exactly. If the sum is rounded to an odd double, rounding it again does no harm. */
function fuse(emit: Emitter, a: Value, b: Value, c: Value): Value {
  const widen = (value: Value): Value => emit.cast('fpext', value, F64);
  const minus = (left: Value, right: Value): Value => emit.binary('fsub', left, right);
  const [product, addend] = [emit.binary('fmul', widen(a), widen(b)), widen(c)];
  const sum = emit.binary('fadd', product, addend);
  // Knuth's two-sum gives what the sum lost, or NaN if it is not finite.
  const added = minus(sum, product);
  const lost = emit.binary('fadd', minus(product, minus(sum, added)), minus(addend, added));
  const isInexact = compare(emit, 'ogt', emit.intrinsic('fabs', lost), zeroValue(F64));
  const bits = emit.toBits(sum);
  const truncated = emit.sub(bits, emit.lshr(emit.xor(bits, emit.toBits(lost)), 63));
  return emit.cast('fptrunc', emit.fromBits(emit.select(isInexact, emit.or(truncated, 1), bits), F64), F32);
}
