/** Any function reads back from its text as it was. Executables hold kernel IR as text, so what it loses is miscompiled. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shapeOf } from '../../tests/support/ir-shape.ts';
import { Builder, newBlock } from './builder.ts';
import { FLOAT_BINARY_OPS, INT_BINARY_OPS } from './ir.ts';
import { parseModule } from './parse.ts';
import { printModule } from './print.ts';
import { bitWidth, F32, F64, I1, I32, I64, intType, PTR, VOID } from './types.ts';
import { constant, register, undefinedValue } from './values.ts';

const INTEGERS = [1, 8, 16, 24, 32, 33, 64, 128].map(intType);
const SCALARS = [...INTEGERS, F32, F64, PTR];
const RELATIONS = ['gt', 'ge', 'lt', 'le'];
const INT_PREDICATES = ['eq', 'ne', ...RELATIONS.flatMap((each) => [`u${each}`, `s${each}`])];
const FLOAT_PREDICATES = [
  'ord',
  'uno',
  'true',
  ...['eq', 'ne', ...RELATIONS].flatMap((each) => [`o${each}`, `u${each}`]),
];
const ORDERINGS = ['monotonic', 'acquire', 'release', 'acq_rel', 'seq_cst'];
const FLAGS = { add: ['nuw', 'nsw'], shl: ['nuw', 'nsw'], udiv: ['exact'], or: ['disjoint'] };

/** Infinities, NaNs with payloads, denormals and negative zeros, for both widths. */
const SPECIAL_BITS = [0x7f800000n, 0xffa00001n, 0x80000000n, 0x7ff0n << 48n, (0xfff4n << 48n) | 1n, 1n << 63n, 1n];
const LOCATIONS = fc.option(
  fc.record({
    file: fc
      .string({ unit: 'grapheme', minLength: 1, maxLength: 6 })
      .chain((name) => fc.constantFrom(name, `a\\"${name}\n`)),
    line: fc.integer({ min: 1, max: 99_999 }),
    column: fc.nat(500),
  }),
  { nil: undefined },
);

function anyFunction(draw: fc.GeneratorValue) {
  const pick = (items) => items[draw(fc.nat, items.length - 1)];
  const some = (most, make) => Array.from({ length: draw(fc.nat, most) }, make);
  const parameters = SCALARS.map((type) => register(type));
  const known = [...parameters];
  const bits = () => pick([pick(SPECIAL_BITS), draw(() => fc.bigInt(0n, 2n ** 128n))]);
  const elementsOf = (type) => type.fields ?? Array(type.length).fill(type.element);
  const fixed = (type) =>
    type.kind === 'vector' || type.kind === 'array' || type.kind === 'struct'
      ? { kind: 'aggregate', type, elements: elementsOf(type).map(fixed) }
      : constant(type, type === PTR ? 0 : bits());
  const value = (type) => pick([fixed(type), undefinedValue(type), ...known.filter((each) => each.type === type)]);
  const vector = (element) => ({ kind: 'vector', length: pick([2, 3, 4]), element });
  const record = () => ({
    kind: 'struct',
    fields: [pick(SCALARS), { kind: 'array', length: 2, element: pick(SCALARS) }],
    packed: pick([true, false]),
  });
  const anyType = () => pick([pick(SCALARS), vector(pick(SCALARS)), record()]);
  const access = (ordering) => ({
    align: pick([1, 4, 128]),
    volatile: pick([true, false]),
    ordering: pick([undefined, 'monotonic', ordering]),
  });

  /** An operation, its result's type, its operands' types and its flags. */
  const anyOperation = () => {
    const [integer, float, word, any] = [pick(INTEGERS), pick([F32, F64]), pick([I32, I64]), anyType()];
    const [op, lanes, struct] = [pick(INT_BINARY_OPS), vector(float), record()];
    const ordering = pick(ORDERINGS);
    return pick([
      [{ op }, integer, [integer, integer], FLAGS[op]?.slice(pick([0, 1]))],
      [{ op: pick(FLOAT_BINARY_OPS) }, lanes, [lanes, lanes]],
      [{ op: pick(['fneg', 'freeze']) }, float, [float]],
      [{ op: 'icmp', predicate: pick(INT_PREDICATES) }, I1, [integer, integer]],
      [{ op: 'fcmp', predicate: pick(FLOAT_PREDICATES) }, I1, [float, float]],
      [{ op: pick(['zext', 'sext']) }, intType(bitWidth(integer) + 7), [integer]],
      [{ op: pick(['uitofp', 'sitofp']) }, float, [integer]],
      [{ op: pick(['fptoui', 'fptosi']) }, integer, [float]],
      [{ op: 'select' }, any, [I1, any, any]],
      [{ op: 'load', ...access('acquire') }, word, [PTR]],
      [{ op: 'store', ...access('release') }, VOID, [word, PTR]],
      [{ op: 'atomicrmw', operation: pick(['xchg', 'nand', 'max', 'umin']), ordering }, word, [PTR, word]],
      [{ op: 'cmpxchg', ordering }, word, [PTR, word, word]],
      [{ op: 'fence', ordering: pick(ORDERINGS.slice(1)) }, VOID, []],
      [{ op: 'call', callee: 'llvm.memcpy.p0.p0.i32', align: pick([1, 8]) }, VOID, [PTR, PTR, I32, I1]],
      [{ op: 'call', callee: `llvm.sqrt.f${float.bits}` }, float, [float]],
      [{ op: 'extractvalue', indices: [1, 1] }, struct.fields[1].element, [struct]],
      [{ op: 'insertvalue', indices: [0] }, struct, [struct, struct.fields[0]]],
      [{ op: 'extractelement' }, float, [lanes, I32]],
      [{ op: 'insertelement' }, lanes, [lanes, float, I32]],
      [{ op: 'shufflevector', mask: [pick([-1, 0]), 3] }, { ...lanes, length: 2 }, [lanes, lanes]],
    ]);
  };

  const blocks = [newBlock(''), newBlock(''), ...some(3, () => newBlock(''))];
  const target = () => pick(blocks.slice(1));
  const returnType = anyType();
  for (const block of blocks) {
    const builder = new Builder(block);
    if (block === blocks[0]) known.push(builder.value({ op: 'alloca', size: pick([1, 4000]), align: 16 }, PTR, []));
    some(6, () => {
      const [operation, type, operands, flags] = anyOperation();
      builder.location = draw(() => LOCATIONS);
      if (type === VOID) builder.effect(operation, operands.map(value));
      else known.push(builder.value(operation, type, operands.map(value), flags));
    });
    const cases = [...new Set(some(3, () => constant(I64, bits()).bits))];
    pick([
      () => builder.jump(target()),
      () => builder.branch(value(I1), target(), target()),
      () => builder.effect({ op: 'switch', cases, targets: [target(), ...cases.map(target)] }, [value(I64)]),
      () => builder.effect({ op: 'ret' }, [value(returnType)]),
      () => builder.effect({ op: 'unreachable' }),
    ])();
  }
  for (const block of blocks) {
    const incoming = blocks.filter(({ instructions }) => instructions.at(-1).targets?.includes(block));
    const type = pick(SCALARS);
    if (incoming.length > 0)
      block.instructions.unshift({
        op: 'phi',
        incoming,
        operands: incoming.map(() => value(type)),
        result: register(type),
      });
  }
  return { name: 'f', parameters, returnType, blocks };
}

test('printing and parsing give back the same function', () => {
  fc.assert(
    fc.property(fc.gen(), (draw) => {
      const module = { functions: [anyFunction(draw)] };
      expect(shapeOf(parseModule(printModule(module)))).toEqual(shapeOf(module));
    }),
    { numRuns: 200, seed: 1, endOnFailure: true },
  );
});
