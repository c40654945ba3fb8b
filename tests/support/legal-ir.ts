/** What `legalize` promises to back ends, as a check. */
import { FLOAT_PRIMITIVES } from '../../engine/ir/intrinsics.ts';
import type { Instruction, Module } from '../../engine/ir/ir.ts';
import type { LegalizeOptions } from '../../engine/ir/passes/legalize.ts';
import { instructionsOf } from '../../engine/ir/rewrite.ts';
import { F32, F64, I1, I16, I32, I64, I8, PTR, storeSize, type Type } from '../../engine/ir/types.ts';

export type Lacks = Omit<LegalizeOptions, 'entryPoints'>;

export const LACKS_EVERYTHING: Lacks = {
  softenDoubles: true,
  splitInt64: true,
  expandFloatAtomics: true,
  widenNarrowIntegers: true,
};

const SCALARS: Type[] = [I1, I8, I16, I32, I64, F32, F64, PTR];
const INTRINSICS = new RegExp(`^llvm\\.((${FLOAT_PRIMITIVES.join('|')})\\.f|(ct(pop|lz|tz)|[su]m(in|ax))\\.i)(32|64)$`);

export function brokenPromises(module: Module, lacks: Lacks): string[] {
  return module.functions.flatMap((fn) =>
    instructionsOf(fn).flatMap((instruction) =>
      Object.entries(promisesKeptBy(instruction, lacks)).flatMap(([promise, isKept]) =>
        isKept ? [] : `${fn.name}: ${instruction.op} breaks "${promise}"`,
      ),
    ),
  );
}

function promisesKeptBy(instruction: Instruction, lacks: Lacks): Record<string, boolean> {
  const { op, operands, result } = instruction;
  const types = [result, ...operands].flatMap((value) => value?.type ?? []);
  const isAtomic = 'ordering' in instruction && instruction.ordering !== undefined;
  const isLlvmCall = op === 'call' && instruction.callee.startsWith('llvm.');
  const isOneOf = (ops: string) => ops.split(' ').includes(op);
  const isNarrow = types.includes(I8) || types.includes(I16);
  return {
    'only scalars': types.every((type) => SCALARS.includes(type)) && op !== 'freeze',
    'only primitives': !isLlvmCall || INTRINSICS.test(instruction.callee),
    'no pointer is passed': op !== 'call' || operands.every(({ type }) => type !== PTR),
    'natural alignment': (op !== 'load' && op !== 'store') || instruction.align >= storeSize(types[0]),
    'i1 is a truth value':
      !types.includes(I1) ||
      isOneOf('and or xor select phi zext br call ret') ||
      (isOneOf('icmp fcmp') && types[1] !== I1),
    'plain atomics': !isAtomic || (!isNarrow && !(op === 'atomicrmw' && instruction.operation === 'nand')),
    'no float atomics': !lacks.expandFloatAtomics || !isAtomic || types.every(({ kind }) => kind !== 'float'),
    'no double': !lacks.softenDoubles || !types.includes(F64),
    'i64 is opaque':
      !lacks.splitInt64 ||
      !types.includes(I64) ||
      isAtomic ||
      (isOneOf('call ret') && !isLlvmCall) ||
      (op === 'bitcast' && types.includes(F64)),
    'narrow integers only at memory':
      !lacks.widenNarrowIntegers ||
      !isNarrow ||
      isOneOf('load store') ||
      (isOneOf('zext trunc') && !types.includes(I1)),
  };
}
