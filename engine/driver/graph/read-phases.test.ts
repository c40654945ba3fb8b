import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fuzz, textsLike } from '../../../tests/support/fuzz.ts';
import { DEFAULT_TOOLCHAIN } from '../../releases.ts';
import { memoryFiles } from '../../toolchain/files.ts';
import { Driver } from '../build.ts';
import { splitCommandLine } from '../split-command.ts';
import { foldedGraphText, foldLibraries } from './fold.ts';
import { readPhases } from './read-phases.ts';

const RECORDINGS = new URL('../../../tests/cases/phases/', import.meta.url);
const names = readdirSync(RECORDINGS, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.txt'));
const recording = (name: string) => readFileSync(new URL(name, RECORDINGS), 'utf8');
const BROKEN = recording('2021.09/nvptx-then-cpu-aot.txt');
const flagsOf = (text: string) =>
  readPhases(text).graphs.flatMap((graph) => graph.flatMap(({ id, mismatch }) => (mismatch ? id : [])));

it.each(names.filter((name) => !/\.[oa]\b|-l/.test(recording(name).split('\n')[0])))(
  'reads %s as the graph that the driver plans',
  async (name) => {
    const text = recording(name);
    const toolchain = { ...DEFAULT_TOOLCHAIN, release: `dpcpp-${name.split('/')[0]}` };
    const flags = splitCommandLine(`-ccc-print-phases ${text.slice(2, text.indexOf('\n'))}`);
    const { graph } = await new Driver(undefined).build(flags, memoryFiles([]), { toolchain });
    const { graphs, warnings } = readPhases(text);
    expect([graphs.map(foldedGraphText), warnings]).toEqual([[foldedGraphText(graph)], []]);
  },
);

it('flags the wrong pairs of the old release, and none of today', () => {
  expect(names.filter((name) => flagsOf(recording(name)).length > 0).sort()).toEqual([
    '2021.09/nvptx-then-cpu-aot.txt',
    '2021.09/spir-then-nvptx.txt',
  ]);
  expect(flagsOf(BROKEN)).toEqual([6]);
  const swapped = recording('2025.3/archs-in-opposite-order.txt').replace(/sm_86|gfx908/g, (name) =>
    name === 'sm_86' ? 'gfx908' : 'sm_86',
  );
  expect(flagsOf(swapped)).toEqual([3, 7, 10]);
});

it.each<[string, (text: string) => string]>([
  ['prose and fences', (text) => `See 1: here, it's odd\n\`\`\`\n$ clang++ a.cpp\n${text}\`\`\`\nThanks`],
  ['CRLF and blank lines', (text) => text.replaceAll('\n', '\r\n\r\n')],
  ['quoting', (text) => text.replace(/^/gm, '> ')],
  ['no tree', (text) => text.replace(/^[ |+-]*/gm, '')],
  ['one line', (text) => text.replaceAll('\n', ' ')],
  ['wrapping at spaces', (text) => text.replace(/(.{50,72}) /g, '$1\n')],
  ["a terminal's wrapping", (text) => text.replace(/.{80}/g, '$&\n')],
  ["a narrow terminal's wrapping", (text) => text.replace(/.{37}/g, '$&\n')],
  ['curly quotes and hard spaces', (text) => text.replace(/"([^"]*)"/g, '“$1”').replaceAll(' ', '\u00a0')],
  ['folders', (text) => text.replaceAll('"libsycl', '"/opt/my dpcpp/bin/../lib/libsycl')],
])('reads the same graph through %s', (_name, spoil) => {
  expect(readPhases(spoil(BROKEN))).toEqual(readPhases(BROKEN));
});

it('tells graphs apart, and says what is missing', () => {
  expect(readPhases(BROKEN + BROKEN).graphs.map(({ length }) => length)).toEqual([54, 54]);
  expect(readPhases(BROKEN.replace(/.* 8: .*/, '...').replace('{11}', '{11')).warnings).toEqual([
    'These nodes could not be read: 12.',
    'These nodes are used, but are not in the log: 8.',
  ]);
  expect(() => readPhases(`0: offload, ${'"a (b)" {0} '.repeat(200)}`)).toThrow('no line of -ccc-print-phases');
  expect(() => readPhases('0: linker, {}, ir\n'.repeat(5001))).toThrow('5000 nodes');
  expect(() => readPhases('hello')).toThrow('no line of -ccc-print-phases');
});

it('ends in graphs that fold, or a message, whatever is done to a log', async () => {
  await fuzz('phase logs', textsLike([BROKEN, ...names.slice(-3).map(recording)]), { runs: 200 }, (text) => {
    for (const graph of readPhases(text).graphs) {
      expect(foldLibraries(graph).flatMap(({ actions }) => actions)).toHaveLength(graph.length);
    }
  });
});
