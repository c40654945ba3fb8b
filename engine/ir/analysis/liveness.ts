import { predecessorMap } from '../control-flow.ts';
import type { Block, IrFunction, Register } from '../ir.ts';
import { present } from '../../expect.ts';

/** For each block, the results of other blocks that are still needed when it starts. A phi needs its operand on the edge. */
export function liveOnEntry(fn: IrFunction): Map<Block, Set<Register>> {
  const predecessors = predecessorMap(fn);
  const homes = new Map(
    fn.blocks.flatMap((block) =>
      block.instructions.flatMap(({ result }) => (result ? [[result, block] as const] : [])),
    ),
  );
  const live = new Map(fn.blocks.map((block) => [block, new Set<Register>()]));

  const markUse = (register: Register, user: Block): void => {
    const home = homes.get(register);
    const pending = home ? [user] : [];
    for (let block = pending.pop(); block; block = pending.pop()) {
      const registers = present(live.get(block));
      if (block === home || registers.has(register)) continue;
      registers.add(register);
      pending.push(...present(predecessors.get(block)));
    }
  };
  for (const block of fn.blocks) {
    for (const instruction of block.instructions) {
      instruction.operands.forEach((value, index) => {
        if (value.kind === 'register')
          markUse(value, instruction.op === 'phi' ? present(instruction.incoming[index]) : block);
      });
    }
  }
  return live;
}
