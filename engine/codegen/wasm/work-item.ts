/** A kernel as a function for one work-item, which is told its ids and sizes through parameters. */
import { present } from '../../expect.ts';
import { axisOf, AXIS_INTRINSICS, Intrinsic, POINTER_INTRINSICS } from '../../ir/intrinsics.ts';
import type { IrFunction, Value } from '../../ir/ir.ts';
import { rewriteInstructions } from '../../ir/rewrite.ts';
import { I32, PTR } from '../../ir/types.ts';
import { register } from '../../ir/values.ts';

/** What each intrinsic gives: a value for each axis, or one pointer. */
export type Environment = Record<(typeof AXIS_INTRINSICS | typeof POINTER_INTRINSICS)[number], readonly Value[]>;

/** The operands that follow the function's own. */
export function environmentOperands(environment: Environment): Value[] {
  return [...AXIS_INTRINSICS, ...POINTER_INTRINSICS].flatMap((intrinsic) => environment[intrinsic]);
}

/** Adds the parameters that `environmentOperands` fills. */
export function addEnvironmentParameters(fn: IrFunction): Environment {
  const entries = [
    ...AXIS_INTRINSICS.map((intrinsic) => [intrinsic, [register(I32), register(I32), register(I32)]] as const),
    ...POINTER_INTRINSICS.map((intrinsic) => [intrinsic, [register(PTR)]] as const),
  ];
  fn.parameters = [...fn.parameters, ...entries.flatMap(([, registers]) => registers)];
  return Object.fromEntries<readonly Value[]>(entries) as Environment;
}

export function passEnvironmentAsParameters(fn: IrFunction): void {
  const parameters = new Map(Object.entries(addEnvironmentParameters(fn)));
  rewriteInstructions(fn, (instruction) => {
    const values = instruction.op === 'call' ? parameters.get(instruction.callee) : undefined;
    return values && present(values[axisOf(instruction)], 'an axis');
  });
}

/** wasm has no globals to spare for it, so library functions get the address of the constants from their callers. */
export function passConstantsToLibrary(fn: IrFunction, library: ReadonlySet<string>): void {
  const parameter = library.has(fn.name) ? register(PTR) : undefined;
  if (parameter) fn.parameters.push(parameter);
  rewriteInstructions(fn, (instruction, builder) => {
    if (instruction.op !== 'call') return undefined;
    if (library.has(instruction.callee)) instruction.operands.push(parameter ?? builder.call(Intrinsic.constants, PTR));
    return instruction.callee === Intrinsic.constants ? parameter : undefined;
  });
}
