import { Dominators } from './analysis/dominators.ts';
import { predecessorMap } from './control-flow.ts';
import { Intrinsic, llvmIntrinsicName, PairIntrinsic } from './intrinsics.ts';
import type { Block, Instruction, IrFunction, Module, Register } from './ir.ts';
import { isWellTyped } from './type-rules.ts';

const OWN_INTRINSICS: readonly string[] = [...Object.values(Intrinsic), ...Object.values(PairIntrinsic)];
const TERMINATORS: readonly Instruction['op'][] = ['br', 'switch', 'ret', 'unreachable'];

/** Throws at the first breach of the invariants in `ir.ts`, of an instruction's types, or of dominance. */
export function verifyModule(module: Module): void {
  const functions = new Map(module.functions.map((fn) => [fn.name, fn]));
  if (functions.size < module.functions.length) throw new Error('invalid IR: two functions have one name');
  for (const fn of module.functions) {
    verifyBlocks(fn);
    verifyInstructions(fn, functions);
    verifyDominance(fn);
  }
  verifyNoRecursion(functions);
}

function check(holds: boolean, fn: IrFunction, block: Block | undefined, problem: string): void {
  if (!holds) throw new Error(`invalid IR in ${fn.name}${block ? `, block ${block.name}` : ''}: ${problem}`);
}

function verifyBlocks(fn: IrFunction): void {
  const blocks = new Set(fn.blocks);
  check(blocks.size > 0 && blocks.size === fn.blocks.length, fn, undefined, 'it has no block, or lists one twice');
  for (const block of blocks) {
    const { instructions } = block;
    const end = instructions.findIndex(({ op }) => TERMINATORS.includes(op));
    check(end >= 0 && end === instructions.length - 1, fn, block, 'it needs one terminator, at its end');
    for (const [index, instruction] of instructions.entries()) {
      const { op } = instruction;
      check(op !== 'phi' || index === 0 || instructions[index - 1]?.op === 'phi', fn, block, 'a phi is not first');
      check(op !== 'alloca' || block === fn.blocks[0], fn, block, 'an alloca is outside the entry');
      for (const target of 'targets' in instruction ? instruction.targets : []) {
        check(blocks.has(target) && target !== fn.blocks[0], fn, block, `it cannot branch to ${target.name}`);
      }
    }
  }
}

function verifyInstructions(fn: IrFunction, functions: ReadonlyMap<string, IrFunction>): void {
  for (const [block, predecessors] of predecessorMap(fn)) {
    for (const instruction of block.instructions) {
      if (instruction.op === 'phi') {
        const { incoming, operands } = instruction;
        const matches =
          incoming.length === predecessors.length &&
          operands.length === predecessors.length &&
          predecessors.every((from) => incoming.includes(from));
        check(matches, fn, block, 'a phi needs one operand for each predecessor');
      } else if (instruction.op === 'call') {
        const { callee } = instruction;
        const isKnown = functions.has(callee) || OWN_INTRINSICS.includes(callee) || !!llvmIntrinsicName(callee);
        check(isKnown, fn, block, `${callee} is not defined`);
      }
      check(isWellTyped(instruction, fn, functions), fn, block, `${instruction.op} has the wrong types`);
    }
  }
}

function verifyDominance(fn: IrFunction): void {
  const dominators = new Dominators(fn);
  const reachable = new Set(dominators.order);
  const homes = new Map<Register, Block>();
  const define = (register: Register, block: Block): void => {
    check(!homes.has(register), fn, block, `%${register.name} is defined twice`);
    homes.set(register, block);
  };
  const use = (register: Register, block: Block): void => {
    const home = homes.get(register);
    const isAvailable = home !== undefined && dominators.dominates(home, block);
    check(isAvailable, fn, block, `%${register.name} is used where its definition does not dominate`);
  };

  for (const block of dominators.order) {
    if (block === fn.blocks[0]) for (const parameter of fn.parameters) define(parameter, block);
    for (const { op, operands, result } of block.instructions) {
      if (op !== 'phi') for (const value of operands) if (value.kind === 'register') use(value, block);
      if (result) define(result, block);
    }
  }
  for (const phi of dominators.order.flatMap((block) => block.instructions).filter((each) => each.op === 'phi')) {
    for (const [index, from] of phi.incoming.entries()) {
      const value = phi.operands[index];
      if (value?.kind === 'register' && reachable.has(from)) use(value, from);
    }
  }
}

function verifyNoRecursion(functions: ReadonlyMap<string, IrFunction>): void {
  const finished = new Set<IrFunction>();
  const visit = (fn: IrFunction, callers: readonly IrFunction[]): void => {
    check(!callers.includes(fn), fn, undefined, 'it is recursive');
    if (finished.has(fn)) return;
    for (const instruction of fn.blocks.flatMap((block) => block.instructions)) {
      const callee = instruction.op === 'call' && functions.get(instruction.callee);
      if (callee) visit(callee, [...callers, fn]);
    }
    finished.add(fn);
  };
  for (const fn of functions.values()) visit(fn, []);
}
