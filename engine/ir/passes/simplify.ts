import { Dominators } from '../analysis/dominators.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../ir.ts';
import { instructionsOf, replaceUses, resultOf } from '../rewrite.ts';
import { undefinedValue, zeroValue } from '../values.ts';
import { Algebra, isSameValue } from './algebra.ts';
import { isPure, removeDeadCode } from './remove-dead-code.ts';
import { simplifyControlFlow } from './simplify-control-flow.ts';

/** Folds constants, applies simple algebra, and removes repeated and dead code, until nothing more goes. */
export function simplify(fn: IrFunction, pureFunctions: ReadonlySet<string> = new Set()): void {
  simplifyControlFlow(fn);
  for (let size = Infinity; instructionsOf(fn).length < size;) {
    size = instructionsOf(fn).length;
    simplifyValues(fn, pureFunctions);
    simplifyControlFlow(fn);
    removeDeadCode(fn, pureFunctions);
  }
}

function simplifyValues(fn: IrFunction, pureFunctions: ReadonlySet<string>): void {
  const dominators = new Dominators(fn);
  const algebra = new Algebra();
  const computed = new ComputedValues(dominators);
  const replacements = new Map<Register, Value>();
  const resolve = (value: Value): Value => {
    const replacement = value.kind === 'register' && replacements.get(value);
    return replacement ? resolve(replacement) : value;
  };

  const visit = (instruction: Instruction, block: Block): Instruction[] => {
    const { result, location } = instruction;
    instruction.operands = instruction.operands.map(resolve);
    if (!result)
      return instruction.op === 'store' && instruction.operands[0]?.kind === 'undefined' ? [] : [instruction];
    let simpler;
    if (instruction.op === 'phi') {
      simpler = onlyValueOf(instruction.operands, result);
    } else if (isPure(instruction, pureFunctions)) {
      // Always zero, so that two uses of what was frozen agree.
      instruction.operands = instruction.operands.map((value) =>
        value.kind === 'undefined' ? zeroValue(value.type) : value,
      );
      simpler = algebra.simplify(instruction) ?? computed.findOrAdd(instruction, block);
    }
    if (!simpler) {
      algebra.learn(instruction, result);
      return [instruction];
    }
    if ('op' in simpler) return visit({ ...simpler, result, location }, block);
    replacements.set(result, simpler);
    return [];
  };
  for (const block of dominators.order) block.instructions = block.instructions.flatMap((each) => visit(each, block));
  replaceUses(fn, replacements);
}

function onlyValueOf(incoming: readonly Value[], phi: Register): Value | undefined {
  const [first = undefinedValue(phi.type), ...others] = incoming.filter((value) => value !== phi);
  return others.every((value) => isSameValue(value, first)) ? first : undefined;
}

/** Pure instructions by what they compute. */
class ComputedValues {
  private readonly numbers = new Map<object, number>();
  private readonly byKey = new Map<string, { instruction: Instruction; block: Block }[]>();

  constructor(private readonly dominators: Dominators) {}

  /** The result of an equal instruction that dominates this one. */
  findOrAdd(instruction: Instruction, block: Block): Value | undefined {
    const key = this.keyOf(instruction);
    const candidates = this.byKey.get(key) ?? [];
    const earlier = candidates.findLast((each) => this.dominators.dominates(each.block, block))?.instruction;
    if (earlier) earlier.flags = earlier.flags?.filter((flag) => instruction.flags?.includes(flag));
    else this.byKey.set(key, [...candidates, { instruction, block }]);
    return earlier?.result;
  }

  private keyOf(instruction: Instruction): string {
    const details = Object.entries(instruction).filter(([name]) => DETAILS.includes(name));
    const operands = instruction.operands.map((value) =>
      value.kind === 'constant' ? `${this.numberOf(value.type)}:${value.bits}` : this.numberOf(value),
    );
    return [instruction.op, details.join(), this.numberOf(resultOf(instruction).type), ...operands].join(' ');
  }

  private numberOf(thing: object): number {
    const number = this.numbers.get(thing) ?? this.numbers.size;
    this.numbers.set(thing, number);
    return number;
  }
}

const DETAILS: readonly string[] = ['predicate', 'callee', 'indices', 'mask'];
