import { getOrAdd } from '../../get-or-add.ts';
import { Builder, newBlock } from '../builder.ts';
import { entryOf } from '../control-flow.ts';
import { Intrinsic } from '../intrinsics.ts';
import type { Block, IrFunction, Register, Value } from '../ir.ts';
import { definitionsOf, instructionsOf, operand, replaceUses, rewriteInstructions } from '../rewrite.ts';
import { PTR } from '../types.ts';
import { register, zeroValue } from '../values.ts';
import type { ConstantLayout } from './constant-layout.ts';
import type { DebugInfo } from './debug-info.ts';
import { NAME } from './outline.ts';
import { InstructionReader } from './read-instruction.ts';
import { startsType, type TypeReader } from './read-type.ts';
import { ValueReader } from './read-value.ts';
import { IrSyntaxError, Tokens } from './tokens.ts';

const LABEL = new RegExp(`^(${NAME}):`);

export function readFunction(
  text: string,
  types: TypeReader,
  constants: ConstantLayout,
  debugInfo: DebugInfo,
): IrFunction {
  const [header = '', ...lines] = text.replace(/\[\n[^[\]]*\]/g, (cases) => cases.replaceAll('\n', ' ')).split('\n');
  const fn = readHeader(header, types);
  const defined = new Map<string, Value>(fn.parameters.map((parameter) => [parameter.name, parameter]));
  const awaited = new Map<string, Register>();
  const blocks = new Map<string, Block>();
  const blockNamed = (name: string): Block => getOrAdd(blocks, name, () => newBlock(name));

  const prologue = new Builder(newBlock(''));
  const addresses = new Map<string, Value>();
  const values = new ValueReader(types, {
    expressions: prologue,
    local: (name, type) => defined.get(name) ?? getOrAdd(awaited, name, () => register(type, name)),
    global(name) {
      const offset = constants.offsetOf(name);
      if (offset === undefined) return zeroValue(PTR);
      const base = getOrAdd(addresses, '', () => prologue.call(Intrinsic.constants, PTR));
      return getOrAdd(addresses, name, () => prologue.offset(base, offset));
    },
  });

  // An entry block without a label has the number after those of the parameters.
  const builder = new Builder(blockNamed(String(fn.parameters.filter(({ name }) => /^\d+$/.test(name)).length)));
  for (const line of lines) {
    const label = LABEL.exec(line)?.[1];
    if (label !== undefined) builder.block = blockNamed(label);
    if (label !== undefined || /^\s*(;|#dbg|\}|$)/.test(line)) continue;
    if (fn.blocks.at(-1) !== builder.block) fn.blocks.push(builder.block);

    const tokens = new Tokens(line);
    const name = tokens.peek(1) === '=' ? tokens.next().slice(1) : undefined;
    tokens.accept('=');
    builder.location = debugInfo.locationOf(line);
    try {
      const result = new InstructionReader(tokens, values, builder, blockNamed).read();
      if (name !== undefined && result) defined.set(name, result);
    } catch (error) {
      throw error instanceof IrSyntaxError ? new IrSyntaxError(error.reason, builder.location) : error;
    }
  }

  const undefinedName = [...awaited.keys()].find((name) => !defined.has(name));
  if (undefinedName !== undefined || fn.blocks.length === 0)
    throw new IrSyntaxError(`'%${undefinedName ?? 0}' is not defined in '${fn.name}'`);
  entryOf(fn).instructions.unshift(...prologue.block.instructions);
  replaceUses(fn, new Map([...awaited].map(([name, placeholder]) => [placeholder, defined.get(name) ?? placeholder])));
  unpackExchanges(fn);
  return fn;
}

function readHeader(header: string, types: TypeReader): IrFunction {
  const tokens = new Tokens(header);
  tokens.skipAttributes(startsType);
  const returnType = types.read(tokens);
  const name = tokens.next().slice(1);
  tokens.expect('(');
  const parameters = tokens.list(')', () => {
    const type = types.read(tokens);
    tokens.skipAttributes((token) => token.startsWith('%'));
    return register(type, tokens.next().slice(1));
  });
  return { name, parameters, returnType, blocks: [] };
}

/** LLVM's `cmpxchg` gives a pair, which the reader builds in three more instructions, and code nearly always takes apart. */
function unpackExchanges(fn: IrFunction): void {
  const packing = new Set(
    instructionsOf(fn).flatMap(({ op }, at, all) => (op === 'cmpxchg' ? all.slice(at + 1, at + 4) : [])),
  );
  if (packing.size === 0) return;
  const definitions = definitionsOf(fn);
  const inserted = (aggregate: Value, indices: string): Value | undefined => {
    const source = aggregate.kind === 'register' ? definitions.get(aggregate) : undefined;
    if (source?.op !== 'insertvalue' || source.indices.length !== 1) return undefined;
    return source.indices.join() === indices ? operand(source, 1) : inserted(operand(source, 0), indices);
  };
  rewriteInstructions(fn, (each) =>
    each.op === 'extractvalue' && each.indices.length === 1
      ? inserted(operand(each, 0), each.indices.join())
      : undefined,
  );

  // The pair has two levels.
  for (let level = 0; level < 2; level++) {
    const used = new Set(instructionsOf(fn).flatMap(({ operands }) => operands));
    rewriteInstructions(fn, (each) =>
      packing.has(each) && each.result && !used.has(each.result) ? 'drop' : undefined,
    );
  }
}
