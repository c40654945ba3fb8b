/** A kernel as a function for one work-item, which is told its ids and sizes through parameters. */
import { present } from '../../expect.ts';
import type { Builder } from '../../ir/builder.ts';
import { axisOf, AXIS_INTRINSICS, Intrinsic, llvmIntrinsicName, POINTER_INTRINSICS } from '../../ir/intrinsics.ts';
import type { IrFunction, Register, Value } from '../../ir/ir.ts';
import { operand, rewriteInstructions } from '../../ir/rewrite.ts';
import { I1, I32, PTR } from '../../ir/types.ts';
import { register } from '../../ir/values.ts';

/** What each intrinsic gives: a value for each axis, or one pointer. */
export type Environment = Record<(typeof AXIS_INTRINSICS | typeof POINTER_INTRINSICS)[number], readonly Value[]>;

/** The operands that follow the function's own. */
export function environmentOperands(environment: Environment): Value[] {
  return [...AXIS_INTRINSICS, ...POINTER_INTRINSICS].flatMap((intrinsic) => environment[intrinsic]);
}

export function passEnvironmentAsParameters(fn: IrFunction): void {
  const parameters = new Map<string, Register[]>();
  for (const intrinsic of AXIS_INTRINSICS) parameters.set(intrinsic, [register(I32), register(I32), register(I32)]);
  for (const intrinsic of POINTER_INTRINSICS) parameters.set(intrinsic, [register(PTR)]);
  fn.parameters.push(...[...parameters.values()].flat());
  rewriteInstructions(fn, (instruction) => {
    const values = instruction.op === 'call' ? parameters.get(instruction.callee) : undefined;
    return values && present(values[axisOf(instruction)], 'an axis');
  });
}

/** wasm has no globals to spare for it, so library functions get the address of the constants from their callers. */
export function passConstantsToLibrary(kernels: readonly IrFunction[], library: readonly IrFunction[]): void {
  const names = new Set(library.map(({ name }) => name));
  for (const fn of [...kernels, ...library]) {
    const parameter = names.has(fn.name) ? register(PTR) : undefined;
    if (parameter) fn.parameters.push(parameter);
    rewriteInstructions(fn, (instruction, builder) => {
      if (instruction.op !== 'call') return undefined;
      if (names.has(instruction.callee)) instruction.operands.push(parameter ?? builder.call(Intrinsic.constants, PTR));
      return instruction.callee === Intrinsic.constants ? parameter : undefined;
    });
  }
}

/** LLVM would call `fmin` and `fmax`, which is slow and stops the vectoriser. */
export function expandMinimumAndMaximum(fn: IrFunction): void {
  rewriteInstructions(fn, (instruction, builder) => {
    const name = instruction.op === 'call' ? llvmIntrinsicName(instruction.callee) : undefined;
    if ((name !== 'minnum' && name !== 'maxnum') || instruction.result?.type.kind !== 'float') return undefined;
    return pick(builder, name === 'minnum' ? 'olt' : 'ogt', operand(instruction, 0), operand(instruction, 1));
  });
}

function pick(builder: Builder, predicate: 'olt' | 'ogt', left: Value, right: Value): Value {
  const wins = builder.value({ op: 'fcmp', predicate }, I1, [left, right]);
  const otherIsNan = builder.value({ op: 'fcmp', predicate: 'uno' }, I1, [right, right]);
  return builder.select(builder.binary('or', wins, otherIsNan), left, right);
}
