/** Feeds a parser generated input. `FUZZ_SCALE=100` makes a hundred times the runs, and prints what each parser got. */
import fc from 'fast-check';
import { expect } from 'vitest';
import { DiagnosticError } from '../../engine/diagnostic.ts';

const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

interface Options {
  runs: number;
  /** The parser's own error. Any other fails the test, as an expectation in `read` does. */
  refusal?: new (...args: never[]) => Error;
}

export async function fuzz<Input>(
  parser: string,
  inputs: fc.Arbitrary<Input>,
  { runs, refusal = DiagnosticError }: Options,
  read: (input: Input) => unknown,
) {
  const tally = { read: 0, refused: 0, slowestMs: 0 };
  const property = fc.asyncProperty(inputs, async (input) => {
    const start = process.cpuUsage().user;
    try {
      await read(input);
      tally.read++;
    } catch (error) {
      if (!(error instanceof refusal)) throw error;
      tally.refused++;
    }
    tally.slowestMs = Math.max(tally.slowestMs, Math.round((process.cpuUsage().user - start) / 1000));
  });
  // Each scale has inputs of its own, and a failure can be had again.
  await fc.assert(property, { numRuns: Math.ceil(runs * SCALE), seed: SCALE, unbiased: true });
  if (process.env.FUZZ_SCALE) console.log(`fuzzed ${parser}: ${JSON.stringify(tally)}`);
  expect(tally.read, 'inputs that got past the first checks').toBeGreaterThan(0);
}

const ODD_WORDS = [
  ...'\0\t\n\r\x1b "\'`\\/*#$%&()[]{}<>,.:;=-\u00a0\u2028\ufeff“’é😀\ud800',
  ...['', '\r\n', '-1', '0', '4294967296', '9'.repeat(30), '1e999', '__proto__', 'constructor'],
];
/** A parser that takes quadratic time needs seconds for such a run, and one that recurses runs out of stack. */
const RUN_LENGTH = 40_000;

/** The samples' words and lines in any order, a sample with some edits, or one with a long run of a few words. */
export function textsLike(samples: readonly string[]): fc.Arbitrary<string> {
  const split = samples.map((sample) => sample.match(/\w+|[^]/gu) ?? []);
  const word = fc.oneof(anyOf([...new Set(split.flat())]), anyOf(split.flat()), anyOf(ODD_WORDS));
  const line = anyOf(samples.flatMap((sample) => sample.split(/(?<=\n)/)));
  const phrase = fc.tuple(anyOf(split), fc.nat(), fc.nat(7)).map(([words, at, more]) => {
    return words.slice(at % words.length, (at % words.length) + more + 1).join('');
  });
  const piece = fc.oneof(word, word, phrase, line, fc.string({ unit: 'binary', maxLength: 4 }));
  const run = fc.oneof(phrase, word, joined(word, 3)).map((text) => text.repeat(RUN_LENGTH / Math.max(text.length, 1)));
  const edited = (added: fc.Arbitrary<string>, maxLength: number) => {
    const edits = fc.array(fc.tuple(fc.nat(), anyOf([0, 0, 1, 1, 1, 2, 5, 40]), added), { minLength: 1, maxLength });
    return fc
      .tuple(anyOf(split), edits)
      .map(([words, all]) =>
        all.reduce((each, [at, cut, text]) => each.toSpliced(at % (each.length + 1), cut, text), words),
      )
      .map((words) => words.join(''));
  };
  return fc.oneof(
    { weight: 4, arbitrary: joined(piece, 40) },
    { weight: 15, arbitrary: edited(piece, 4) },
    { weight: 1, arbitrary: edited(run, 1) },
  );
}

const EDGES = [
  [0],
  [1],
  [0x7f],
  [0x80],
  [0xff],
  [0, 0, 0, 0],
  [0xff, 0xff, 0xff, 0x7f],
  [0xff, 0xff, 0xff, 0xff, 0x0f],
];

/** A sample with bytes changed, added, lost or cut off. Half of the changes go to `fields`, where offsets are given. */
export function bytesLike(sample: Uint8Array, fields: readonly number[] = []): fc.Arbitrary<Uint8Array> {
  const anywhere = fc.nat(sample.length - 1);
  const offset = fields.length > 0 ? fc.oneof(anywhere, anyOf(fields)) : anywhere;
  const bytes = fc.oneof(anyOf(EDGES), fc.array(fc.nat(255), { minLength: 1, maxLength: 2 }));
  // Most changes leave the rest in place, or few files would get past their first table.
  const cut = fc.oneof(
    { weight: 12, arbitrary: fc.constant(undefined) },
    { weight: 1, arbitrary: anyOf([0, 9, Infinity]) },
  );
  return fc.array(fc.tuple(offset, bytes, cut), { minLength: 1, maxLength: 4 }).map((edits) => {
    let file = sample;
    for (const [at, added, lost = added.length] of edits) {
      file = Buffer.concat([file.subarray(0, at), Buffer.from(added), file.subarray(at + lost)]);
    }
    return new Uint8Array(file);
  });
}

/** The sample with some of its values, at any depth, replaced or left out. */
export function jsonLike(sample: unknown): fc.Arbitrary<unknown> {
  const pathsIn = (value: unknown): string[][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
      : [];
  const replaced = (value, [key, ...rest]: string[], other: unknown) => {
    // An earlier edit may have replaced what the path goes through.
    if (key === undefined || typeof value !== 'object' || value === null || Array.isArray(value) === isNaN(Number(key)))
      return other;
    return Object.assign(structuredClone(value), { [key]: replaced(value[key], rest, other) });
  };
  const other = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    anyOf([undefined, -1, 0, 0.5, 2 ** 32, 2 ** 53]),
    anyOf(ODD_WORDS),
  );
  return fc
    .array(fc.tuple(anyOf(pathsIn(sample)), other), { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((value, [path, inner]) => replaced(value, path, inner), sample));
}

function anyOf<Item>(items: readonly Item[]): fc.Arbitrary<Item> {
  return fc.nat(items.length - 1).map((index) => items[index]);
}

function joined(piece: fc.Arbitrary<string>, maxLength: number): fc.Arbitrary<string> {
  return fc.array(piece, { maxLength, size: 'max' }).map((pieces) => pieces.join(''));
}
