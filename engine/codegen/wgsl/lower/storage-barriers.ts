/** SYCL's barrier orders global memory too. In WGSL that is a second, slower barrier, which most places can do without. */
import { predecessorMap, successorsOf } from '../../../ir/control-flow.ts';
import type { Block, Instruction, IrFunction } from '../../../ir/ir.ts';
import { isBarrier } from '../../../ir/passes/split-barriers.ts';
import { Own, wordAccessOf } from './operations.ts';

const [READS, WRITES] = [1, 2];

/** Puts one at the first barrier after each access to global memory that a later access could conflict with. */
export function placeStorageBarriers(fn: IrFunction): void {
  const predecessors = predecessorMap(fn);
  const sinceBarrier = flow(
    fn,
    (block) => predecessors.get(block) ?? [],
    ({ instructions }) => instructions,
    (uses, instruction) => (isBarrier(instruction) ? 0 : uses | useOf(instruction)),
  );
  const toCome = flow(
    fn,
    successorsOf,
    ({ instructions }) => instructions.toReversed(),
    (uses, instruction) => uses | useOf(instruction),
  );
  for (const block of fn.blocks) {
    block.instructions = block.instructions.flatMap((instruction): Instruction[] => {
      const [before = 0, after = 0] = [sinceBarrier.get(instruction), toCome.get(instruction)];
      if (before === 0 || after === 0 || ((before | after) & WRITES) === 0) return [instruction];
      return [{ op: 'call', callee: Own.storageBarrier, operands: [], location: instruction.location }, instruction];
    });
  }
}

function useOf(instruction: Instruction): number {
  const access = wordAccessOf(instruction);
  if (access?.memory !== 'global' && access?.memory !== 'any') return 0;
  return access.operation === 'load' ? READS : WRITES;
}

/** Gives the uses that reach each barrier, along the direction that `sourcesOf` and `inOrder` set. */
function flow(
  fn: IrFunction,
  sourcesOf: (block: Block) => readonly Block[],
  inOrder: (block: Block) => readonly Instruction[],
  step: (uses: number, instruction: Instruction) => number,
): Map<Instruction, number> {
  const leaving = new Map<Block, number>();
  const atBarriers = new Map<Instruction, number>();
  for (let changed = true; changed;) {
    changed = false;
    for (const block of fn.blocks) {
      let uses = sourcesOf(block).reduce((all, source) => all | (leaving.get(source) ?? 0), 0);
      for (const instruction of inOrder(block)) {
        if (isBarrier(instruction)) atBarriers.set(instruction, uses);
        uses = step(uses, instruction);
      }
      changed ||= uses !== (leaving.get(block) ?? 0);
      leaving.set(block, uses);
    }
  }
  return atBarriers;
}
