/**
 * Runs small counted loops four rounds at a time, so that a GPU can wait for several loads at once. Drivers seldom do it
 * for us: ptxas only for some spellings, and WebGPU's never, since it gives each loop a counter against endless ones.
 */
import { present } from '../../expect.ts';
import { Builder, newBlock } from '../builder.ts';
import { phisOf, terminatorOf } from '../control-flow.ts';
import type { Block, Instruction, InstructionOf, IrFunction, Register, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { I32 } from '../types.ts';
import { i32, register } from '../values.ts';
import { isSameValue } from './algebra.ts';
import { isPure } from './remove-dead-code.ts';
import { simplify } from './simplify.ts';

const ROUNDS = 4;
const LARGEST_BODY = 64;
/** A kernel with more such loops is slow enough to compile already. */
const MOST_LOOPS = 8;

/** One block, which runs once and then again while `counter + stride` has not reached `bound`. */
interface CountedLoop {
  readonly block: Block;
  readonly before: Block;
  readonly counter: Register;
  readonly stride: Value;
  readonly bound: Value;
  readonly predicate: 'ne' | 'ult' | 'slt';
}

export function unrollLoops(fn: IrFunction): void {
  const loops = fn.blocks.filter((block) => isWorthUnrolling(block) && asCountedLoop(block));
  if (loops.length === 0 || loops.length > MOST_LOOPS) return;
  for (const block of loops) fn.blocks.splice(fn.blocks.indexOf(block), 0, ...unroll(present(asCountedLoop(block))));
  simplify(fn);
}

function isWorthUnrolling({ instructions }: Block): boolean {
  return (
    instructions.length <= LARGEST_BODY &&
    instructions.some(({ op }) => op === 'load') &&
    instructions.every((each) => each.op !== 'call' || isPure(each, new Set()))
  );
}

function asCountedLoop(block: Block): CountedLoop | undefined {
  const definitionOf = (value: Value | undefined): Instruction | undefined =>
    value && block.instructions.find(({ result }) => result === value);
  const branch = terminatorOf(block);
  const test = definitionOf(branch.operands[0]);
  if (branch.op !== 'br' || test?.op !== 'icmp') return undefined;
  const [repeatsIfTrue, repeatsIfFalse] = branch.targets.map((target) => target === block);
  const predicate = repeatsIfTrue ? test.predicate : test.predicate === 'eq' && 'ne';
  if (repeatsIfTrue === repeatsIfFalse || (predicate !== 'ne' && predicate !== 'ult' && predicate !== 'slt')) return;

  const [next, bound] = [operand(test, 0), operand(test, 1)];
  const step = definitionOf(next);
  const phi = phisOf(block).find((each) => each.incoming.length === 2 && valueFrom(each, block) === next);
  if (step?.op !== 'add' || next.type !== I32 || !phi?.result || !step.operands.includes(phi.result)) return undefined;
  const stride = operand(step, 1 - step.operands.indexOf(phi.result));
  if (definitionOf(stride) || definitionOf(bound) || (predicate === 'ne' && !isSameValue(stride, i32(1)))) return;
  const before = present(phi.incoming.find((from) => from !== block));
  return { block, before, counter: phi.result, stride, bound, predicate };
}

/** The new loop leaves the last one to four rounds to the old, so nothing after them changes. Gives its blocks. */
function unroll({ block, before, counter, stride, bound, predicate }: CountedLoop): Block[] {
  const [head, body] = [newBlock('unrolled'), newBlock('rounds')];
  const phis = phisOf(block);
  const starts = new Map<Value, Register>(phis.map((phi) => [resultOf(phi), register(resultOf(phi).type)]));

  let values: ReadonlyMap<Value, Value> = starts;
  for (let round = 0; round < ROUNDS; round++) values = appendRound(body, block, values);
  new Builder(body).jump(head);

  for (const phi of phis) {
    const [result, index] = [present(starts.get(resultOf(phi))), phi.incoming.indexOf(before)];
    const operands = [operand(phi, index), present(values.get(resultOf(phi)))];
    head.instructions.push({ ...phi, result, incoming: [before, body], operands });
    [phi.incoming[index], phi.operands[index]] = [head, result];
  }
  const builder = new Builder(head, terminatorOf(block).location);
  const start = present(starts.get(counter));
  const room = builder.binary('sub', builder.binary('sub', bound, start), i32(1));
  const hasRoom = builder.compare('uge', builder.binary('lshr', room, i32(Math.log2(ROUNDS))), stride);
  const mayRun =
    predicate === 'ne' ? hasRoom : builder.binary('and', builder.compare(predicate, start, bound), hasRoom);
  builder.branch(mayRun, body, block);

  const way = terminatorOf(before);
  if ('targets' in way) way.targets = way.targets.map((target) => (target === block ? head : target));
  return [head, body];
}

/** Takes the values of the loop's phis, and gives those for the next round. */
function appendRound(body: Block, loop: Block, phiValues: ReadonlyMap<Value, Value>): Map<Value, Value> {
  const copies = new Map(phiValues);
  const copyOf = (value: Value): Value => copies.get(value) ?? value;
  for (const original of loop.instructions.slice(phiValues.size, -1)) {
    const result = original.result && register(original.result.type, original.result.name);
    body.instructions.push({ ...original, result, operands: original.operands.map(copyOf) });
    if (result) copies.set(resultOf(original), result);
  }
  return new Map(phisOf(loop).map((phi) => [resultOf(phi), copyOf(valueFrom(phi, loop))]));
}

function valueFrom(phi: InstructionOf<'phi'>, from: Block): Value {
  return operand(phi, phi.incoming.indexOf(from));
}
