import { present } from '../../expect.ts';
import { getOrAdd } from '../../get-or-add.ts';
import type { Block, Instruction, IrFunction, Value } from '../ir.ts';

/** A phi's operand is used at the end of the block that it comes from. */
export interface Use {
  readonly user: Instruction;
  readonly block: Block;
  readonly position: number;
}

export function usesOf(fn: IrFunction): Map<Value, Use[]> {
  const uses = new Map<Value, Use[]>();
  for (const block of fn.blocks) {
    for (const [position, user] of block.instructions.entries()) {
      for (const [index, value] of user.operands.entries()) {
        const from = user.op === 'phi' ? present(user.incoming[index]) : undefined;
        const use = from ? { user, block: from, position: from.instructions.length } : { user, block, position };
        getOrAdd(uses, value, () => []).push(use);
      }
    }
  }
  return uses;
}
