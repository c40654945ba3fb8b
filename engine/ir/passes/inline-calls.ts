import { present } from '../../expect.ts';
import { Builder } from '../builder.ts';
import { entryOf } from '../control-flow.ts';
import type { Block, Instruction, IrFunction, Value } from '../ir.ts';
import { rewriteInstructions } from '../rewrite.ts';
import { register } from '../values.ts';

/** Replaces each call to one of `callees` with its body. Calls in those bodies stay. */
export function inlineCalls(fn: IrFunction, callees: ReadonlyMap<string, IrFunction>): void {
  const allocas: Instruction[] = [];
  rewriteInstructions(fn, (call, builder, addBlock) => {
    const callee = call.op === 'call' && callees.get(call.callee);
    if (!callee) return undefined;
    const blocks = new Map(callee.blocks.map((block) => [block, addBlock(block.name)]));
    const values = new Map<Value, Value>(callee.parameters.map((each, index) => [each, present(call.operands[index])]));
    const copyOfBlock = (block: Block): Block => present(blocks.get(block));
    const copyOf = (value: Value): Value => {
      if (value.kind === 'register' && !values.has(value)) values.set(value, register(value.type, value.name));
      return values.get(value) ?? value;
    };

    const after = addBlock(`${callee.name}.end`);
    const returns = new Map<Block, Value[]>();
    for (const [block, copy] of blocks) {
      const inner = new Builder(copy, call.location);
      for (const original of block.instructions) {
        const instruction = { ...original, operands: original.operands.map(copyOf) };
        const result = original.result && copyOf(original.result);
        if (result?.kind === 'register') instruction.result = result;
        if ('targets' in instruction) instruction.targets = instruction.targets.map(copyOfBlock);
        if (instruction.op === 'phi') instruction.incoming = instruction.incoming.map(copyOfBlock);
        if (instruction.op === 'alloca') {
          allocas.push(instruction);
        } else if (instruction.op === 'ret') {
          returns.set(copy, instruction.operands);
          inner.jump(after);
        } else {
          inner.append(instruction);
        }
      }
    }
    builder.jump(copyOfBlock(entryOf(callee)));
    builder.block = after;
    if (!call.result) return 'drop';
    return builder.value({ op: 'phi', incoming: [...returns.keys()] }, call.result.type, [...returns.values()].flat());
  });
  entryOf(fn).instructions.unshift(...allocas);
}
