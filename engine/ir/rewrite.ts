import { present } from '../expect.ts';
import { blockAppender, Builder } from './builder.ts';
import { redirectPhis } from './control-flow.ts';
import type { Block, Instruction, InstructionOf, IrFunction, Module, Register, Value } from './ir.ts';

export function instructionsOf(fn: IrFunction): Instruction[] {
  return fn.blocks.flatMap((block) => block.instructions);
}

export function isCallTo(instruction: Instruction, callee: string): instruction is InstructionOf<'call'> {
  return instruction.op === 'call' && instruction.callee === callee;
}

export function operand(instruction: Instruction, index: number): Value {
  return present(instruction.operands[index], `operand ${index} of ${instruction.op}`);
}

export function resultOf(instruction: Instruction): Register {
  return present(instruction.result, `the result of ${instruction.op}`);
}

export function definitionsOf(fn: IrFunction): Map<Register, Instruction> {
  return new Map(instructionsOf(fn).flatMap((each) => (each.result ? [[each.result, each] as const] : [])));
}

export function replaceUses(fn: IrFunction, replacements: ReadonlyMap<Register, Value>): void {
  const resolve = (value: Value): Value => {
    const replacement = value.kind === 'register' ? replacements.get(value) : undefined;
    return replacement ? resolve(replacement) : value;
  };
  if (replacements.size === 0) return;
  for (const instruction of instructionsOf(fn)) instruction.operands = instruction.operands.map(resolve);
}

/**
 * Gives the value that stands for the instruction's result, `'drop'` once the builder holds its replacement, or
 * `undefined` to keep it after whatever was built. To add control flow, point `builder.block` at blocks from `addBlock`.
 */
export type Rewriter = (
  instruction: Instruction,
  builder: Builder,
  addBlock: (name: string) => Block,
) => Value | 'drop' | undefined;

export function rewriteInstructions(fn: IrFunction, rewrite: Rewriter): void {
  const replacements = new Map<Register, Value>();
  const blocks: Block[] = [];
  const split = new Map<Block, Block>();
  const addBlock = blockAppender(blocks);
  for (const block of fn.blocks) {
    blocks.push(block);
    const builder = new Builder(block);
    for (const instruction of block.instructions.splice(0)) {
      builder.location = instruction.location;
      const outcome = rewrite(instruction, builder, addBlock);
      if (outcome === undefined) builder.append(instruction);
      else if (outcome !== 'drop') replacements.set(resultOf(instruction), outcome);
    }
    if (builder.block !== block) split.set(block, builder.block);
  }
  fn.blocks = blocks;
  for (const [from, to] of split) redirectPhis(from, to);
  replaceUses(fn, replacements);
}

/** A deep copy that shares registers and constants, which never change. */
export function cloneFunction(fn: IrFunction): IrFunction {
  const copies = new Map(fn.blocks.map((block): [Block, Block] => [block, { name: block.name, instructions: [] }]));
  const copyOf = (block: Block): Block => present(copies.get(block), `block ${block.name}`);
  for (const [block, copy] of copies) {
    copy.instructions = block.instructions.map((original) => {
      const instruction = { ...original, operands: [...original.operands] };
      if ('targets' in instruction) instruction.targets = instruction.targets.map(copyOf);
      if (instruction.op === 'phi') instruction.incoming = instruction.incoming.map(copyOf);
      return instruction;
    });
  }
  return { ...fn, parameters: [...fn.parameters], blocks: [...copies.values()] };
}

/** Copies of the named functions and of all that they call, callees first. */
export function extractFunctions(module: Module, names: readonly string[]): Module {
  const byName = new Map(module.functions.map((fn) => [fn.name, fn]));
  const functions: IrFunction[] = [];
  const visit = (name: string): void => {
    const fn = byName.get(name);
    if (!fn) return;
    byName.delete(name);
    for (const instruction of instructionsOf(fn)) if (instruction.op === 'call') visit(instruction.callee);
    functions.push(cloneFunction(fn));
  };
  names.forEach(visit);
  return { functions };
}

export function functionNamed(module: Module, name: string): IrFunction {
  return present(
    module.functions.find((fn) => fn.name === name),
    `function ${name}`,
  );
}
