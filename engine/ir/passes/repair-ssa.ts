import { present } from '../../expect.ts';
import { predecessorMap } from '../control-flow.ts';
import type { Block, Instruction, InstructionOf, IrFunction, Register, Value } from '../ir.ts';
import { replaceUses } from '../rewrite.ts';
import { register, undefinedValue } from '../values.ts';

/**
 * Restores SSA form after registers were given further definitions. `definitions` says, for each such register, what
 * stands for it in each block that defines it, its own block included; a block uses it only after that definition.
 */
export function repairSsa(fn: IrFunction, definitions: ReadonlyMap<Register, ReadonlyMap<Block, Value>>): void {
  const predecessors = predecessorMap(fn);
  const reaching = new Map(Array.from(definitions, ([variable, values]) => [variable, new Map(values)]));
  const phis: { phi: InstructionOf<'phi'>; result: Register; variable: Register; block: Block }[] = [];

  const valueIn = (start: Block, variable: Register): Value => {
    const known = present(reaching.get(variable));
    const passed = new Set<Block>();
    let block = start;
    let from = present(predecessors.get(block));
    while (!known.has(block) && from.length === 1 && !passed.has(block)) {
      passed.add(block);
      block = present(from[0]);
      from = present(predecessors.get(block));
    }
    if (!known.has(block) && from.length > 1) {
      const result = register(variable.type);
      phis.push({ phi: { op: 'phi', result, incoming: [...from], operands: [] }, result, variable, block });
      known.set(block, result);
    }
    const value = known.get(block) ?? undefinedValue(variable.type);
    for (const each of passed) known.set(each, value);
    return value;
  };

  const repair = (instruction: Instruction, block: Block): void => {
    instruction.operands = instruction.operands.map((value, index) => {
      if (value.kind !== 'register' || !definitions.has(value)) return value;
      return valueIn(instruction.op === 'phi' ? present(instruction.incoming[index]) : block, value);
    });
  };
  for (const block of fn.blocks) for (const instruction of block.instructions) repair(instruction, block);
  // Filling one phi in may ask for more, which join the list.
  for (const { phi, variable } of phis) phi.operands = phi.incoming.map((from) => valueIn(from, variable));

  const redundant = findRedundant(phis);
  for (const { phi, result, block } of phis) if (!redundant.has(result)) block.instructions.unshift(phi);
  replaceUses(fn, redundant);
}

/** The phis that can only ever give one value, with that value. */
function findRedundant(phis: readonly { phi: Instruction; result: Register }[]): Map<Register, Value> {
  const redundant = new Map<Register, Value>();
  const resolve = (value: Value): Value => {
    const replacement = value.kind === 'register' ? redundant.get(value) : undefined;
    return replacement ? resolve(replacement) : value;
  };
  for (let found = -1; found < redundant.size;) {
    found = redundant.size;
    for (const { phi, result } of phis) {
      if (redundant.has(result)) continue;
      const [only, ...others] = new Set(phi.operands.map(resolve).filter((value) => value !== result));
      if (only && others.length === 0) redundant.set(result, only);
    }
  }
  return redundant;
}
