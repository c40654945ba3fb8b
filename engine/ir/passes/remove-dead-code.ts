import { GROUP_OPERATIONS, Intrinsic, llvmIntrinsicName, PairIntrinsic } from '../intrinsics.ts';
import type { Instruction, IrFunction, Value } from '../ir.ts';
import { definitionsOf, instructionsOf } from '../rewrite.ts';

const PURE_INTRINSICS: readonly string[] = [...Object.values(Intrinsic), ...Object.values(PairIntrinsic)].filter(
  (name) => !GROUP_OPERATIONS.includes(name),
);

/** Whether it does nothing but compute its result, from its operands alone. */
export function isPure(instruction: Instruction, pureFunctions: ReadonlySet<string>): boolean {
  if (!instruction.result) return false;
  if (instruction.op !== 'call') return !['load', 'atomicrmw', 'cmpxchg', 'alloca', 'phi'].includes(instruction.op);
  const { callee } = instruction;
  return llvmIntrinsicName(callee) !== undefined || PURE_INTRINSICS.includes(callee) || pureFunctions.has(callee);
}

function hasEffect(instruction: Instruction, pureFunctions: ReadonlySet<string>): boolean {
  if (instruction.op === 'load') return instruction.ordering !== undefined || instruction.volatile === true;
  return instruction.op !== 'alloca' && instruction.op !== 'phi' && !isPure(instruction, pureFunctions);
}

/**
 * Removes the instructions that no effect depends on, cycles of phis too. A back end that spells an instruction
 * with other values than its operands says so by `inputsOf`.
 */
export function removeDeadCode(
  fn: IrFunction,
  pureFunctions: ReadonlySet<string> = new Set(),
  inputsOf = ({ operands }: Instruction): readonly Value[] => operands,
): void {
  const definitions = definitionsOf(fn);
  const live = new Set(instructionsOf(fn).filter((instruction) => hasEffect(instruction, pureFunctions)));
  for (const instruction of live) {
    for (const value of inputsOf(instruction)) {
      const definition = value.kind === 'register' && definitions.get(value);
      if (definition) live.add(definition);
    }
  }
  for (const block of fn.blocks) block.instructions = block.instructions.filter((instruction) => live.has(instruction));
}
