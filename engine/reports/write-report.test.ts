import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import { expect, test } from 'vitest';
import { SAVED_PROJECT } from '../../tests/support/saved-project.ts';
import { MODEL_CAVEAT } from '../releases.ts';
import { createLink } from '../share/link.ts';
import { readReport } from './read/read-report.ts';
import { GITHUB_LIMIT, type ReportFacts, writeReport } from './write-report.ts';

const action = {
  inputs: [],
  outputType: 'c++',
  lane: 'host',
  isDeviceLibrary: false,
  status: 'ran',
  description: '',
  ms: 0,
} as const;

function factsWith(text: string, name = 'main.cpp'): ReportFacts {
  return {
    project: { ...SAVED_PROJECT, files: [{ name, text }], command: text, input: text, machine: `x${text}` },
    device: name,
    realDevices: [],
    browser: name,
    run: {
      outcome: 'Exited with status 0',
      output: `x${text}`,
      launches: [{ kernel: name, image: 'nvptx64', backend: 'cuda', device: name, simulated: true, count: 2 }],
      selection: [`x${text}`],
      builds: [{ command: text, graph: [{ ...action, id: 0, kind: 'input', file: name }] }],
    },
  };
}

test('it has every part, and labels what is modelled', () => {
  const { markdown, cuts } = writeReport({ ...factsWith('int a;'), link: 'https://example.org/(x)/#v1.a' });
  for (const part of [
    '[Open this in syclpad](https://example.org/%28x%29/#v1.a)',
    MODEL_CAVEAT,
    '#### `main.cpp`\n\n```cpp\nint a;\n```',
    '`data/dots.bin` (4 bytes)',
    'Exited with status 0.',
    '- `nvptx64` for `main.cpp` on `main.cpp` (cuda, simulated), 2 launches',
    'These devices are **simulated**',
    '--toolchain dpcpp-2020.02 --fix first-image --defect first-sm --fault tmp-full',
    '0: input, "main.cpp", c++ [host]',
  ]) {
    expect(markdown).toContain(part);
  }
  expect(cuts).toEqual([]);
});

test('no content changes the structure', () => {
  const tagsOf = (facts: ReportFacts) =>
    renderToStaticMarkup(createElement(Markdown, null, writeReport(facts).markdown)).match(/<\w+/g);
  const plain = tagsOf(factsWith('a'));
  const marks = ['`', '```', '````', '~~~', '\n', '\r', ' ', '# a', '</details>', '<img src=x>', '[a](b)', '*a*', '\\'];
  const odd = fc.array(fc.constantFrom(...marks), { minLength: 1 }).map((parts) => parts.join(''));
  fc.assert(fc.property(odd, odd, (text, name) => void expect(tagsOf(factsWith(text, name))).toEqual(plain)));
});

test.each(['a line of output\n', 'x', '`', '😀'])(
  "any amount of %j fits GitHub's limit, and the cuts are told",
  (piece) => {
    const facts = factsWith(piece.repeat(100_000), `${piece.repeat(300)}.cpp`);
    const files = Array.from({ length: 60 }, () => facts.project.files[0]!);
    const launches = Array.from({ length: 60 }, () => facts.run!.launches[0]!);
    const { markdown } = writeReport({
      ...facts,
      project: { ...facts.project, files },
      run: { ...facts.run!, launches },
      link: 'x'.repeat(25_000),
    });
    expect(markdown.length).toBeLessThan(GITHUB_LIMIT);
    expect(markdown.isWellFormed()).toBe(true);
    expect(markdown).toMatch(
      /\[\.\.\. \d+ characters cut \.\.\.\][^]*To fit GitHub's limit: only 25 of 60 files are shown/,
    );
  },
);

test('long output is cut in its middle, and the source stays whole', () => {
  const facts = factsWith('int a;');
  const { markdown, cuts } = writeReport({
    ...facts,
    link: 'x',
    run: { ...facts.run!, output: `first\n${'more\n'.repeat(50_000)}last\n` },
  });
  expect(markdown).toMatch(/```cpp\nint a;\n```[^]*first\n[^]*characters cut[^]*last\n```/);
  expect(cuts).toEqual([expect.stringMatching(/cut from the middle of the output$/)]);
});

test('pasting it back restores the project, by its link or else by its text', () => {
  const facts = { project: SAVED_PROJECT, device: '', realDevices: [], browser: '' };
  const link = createLink({ project: SAVED_PROJECT, device: '', check: false, view: {} }, 'https://example.org/');
  expect(readReport(writeReport({ ...facts, link }).markdown).restored).toEqual(SAVED_PROJECT);

  const { restored, notes } = readReport(writeReport({ ...facts, link: link.slice(0, -9) }).markdown);
  expect(restored).toEqual({ ...SAVED_PROJECT, dataFiles: [], notes: '' });
  expect(notes).toEqual([
    expect.stringContaining('The share link cannot be used'),
    expect.stringContaining('leaves out part'),
  ]);
});
