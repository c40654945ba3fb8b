import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fuzz, jsonLike } from '../../tests/support/fuzz.ts';
import { SAVED_PROJECT } from '../../tests/support/saved-project.ts';
import { editorPlace } from './locations.ts';
import { createProject, fileNameProblem } from '../../engine/project/project.ts';
import { copyOf, type Entry, judgeWrite, readEntry } from './entry.ts';
import { readNote } from './journal.ts';
import { renameInCommand } from './rename.ts';

const files = [{ name: 'src/a.cpp', text: 'first\r\n"é→😀" x' }];
const project = createProject({ files, command: 'icpx' });
const first = { writer: 'a', count: 2 };
const entry: Entry = {
  version: 2,
  id: 'p',
  title: '',
  isEdited: true,
  device: '',
  project,
  savedAt: 1,
  revision: first,
};

test.each(['', '/a', 'a/', 'a//b', '../a', './a', 'a\\b', 'a\n', 'src', 'src/a.cpp', 'src/a.cpp/b'])(
  'refuses the file name %j',
  (name) => expect(fileNameProblem(name, files)).toBeTypeOf('string'),
);

test.each(['a.cpp', 'src/b.cpp', 'srcs', 'my data.txt'])('accepts the file name %j', (name) =>
  expect(fileNameProblem(name, files)).toBeUndefined(),
);

test('turns a byte column into a UTF-16 column, however the path is spelt', () => {
  for (const file of ['src/a.cpp', './src/../src/a.cpp', '/project/src/a.cpp']) {
    expect(editorPlace({ file, line: 2, column: 13 }, files)).toEqual({ file: 'src/a.cpp', line: 2, column: 8 });
  }
  expect(editorPlace({ file: 'a.cpp', line: 1, column: 1 }, files)).toBeUndefined();
});

test('renames a file in the command, however it is quoted', () => {
  expect(renameInCommand(`icpx a.cpp "a.cpp" ./a.cpp aa.cpp; cat 'a.cpp'`, 'a.cpp', 'b c.cpp')).toBe(
    'icpx "b c.cpp" "b c.cpp" "b c.cpp" aa.cpp; cat "b c.cpp"',
  );
});

test.each([
  ['a later change by the same writer', { writer: 'a', count: 3 }, undefined, 'write'],
  ['an earlier one', { writer: 'a', count: 1 }, undefined, 'stale'],
  ["another tab's change to what is stored", { writer: 'b', count: 1 }, first, 'write'],
  ["another tab's change to something older", { writer: 'b', count: 9 }, { writer: 'a', count: 1 }, 'conflict'],
])('judges %s', (_, revision, base, verdict) => {
  expect(judgeWrite({ ...entry, revision, base }, entry)).toBe(verdict);
});

test('never writes over an entry that it cannot read, and sends a whole run of changes to one copy', () => {
  expect(judgeWrite(entry, { ...entry, version: 3 })).toBe('conflict');
  const later = copyOf({ ...entry, revision: { writer: 'a', count: 3 } });
  expect(later).toMatchObject({ id: copyOf(entry).id, title: 'src/a.cpp (copy)' });
  expect(judgeWrite(later, copyOf(entry))).toBe('write');
});

test('reads a note, and the work and the shelf of version 1', () => {
  expect(readNote(JSON.stringify(entry))).toEqual([entry]);
  const old = { files, command: 'icpx', programArguments: '', input: '' };
  const text = JSON.stringify({ version: 1, project: old, shelf: [{ shelvedAt: 5, project: old }], device: 'cuda:0' });
  expect(readNote(text)).toMatchObject([
    { project, device: 'cuda:0', isEdited: true },
    { project, savedAt: 5 },
  ]);
});

test.each([
  'not JSON',
  'null',
  JSON.stringify({ ...entry, version: 3 }),
  JSON.stringify({ ...entry, project: { ...project, files: [] } }),
  JSON.stringify({ ...entry, project: { ...project, files: [...files, ...files] } }),
])('cannot read the note %s', (text) => expect(readNote(text)).toBeUndefined());

test('reads no entry from a note that is cut short', () => {
  const whole = JSON.stringify(entry);
  for (let length = 0; length < whole.length; length++) expect(readNote(whole.slice(0, length))).toBeUndefined();
});

test('reads nothing but projects that have a file to show', async () => {
  await fuzz('saved projects', jsonLike(entry), { runs: 500 }, (json) => {
    for (const { project } of readNote(JSON.stringify(json)) ?? []) expect(project.files[0].text).toBeTypeOf('string');
  });
});

test('what 0.1.0 has saved opens for ever', () => {
  const stored = JSON.parse(readFileSync('tests/cases/released/0.1.0/saved-project.json', 'utf8'));
  const [data, saved] = ['data/', 'project/'].map(
    (kind) => stored[Object.keys(stored).find((key) => key.startsWith(kind))],
  );
  const dataFiles = data.map(({ name, bytes }) => ({ name, bytes: Uint8Array.from(bytes) }));
  expect(readEntry({ ...saved, project: { ...saved.project, dataFiles } })).toEqual({
    ...saved,
    project: { ...SAVED_PROJECT, untrusted: true },
  });
});
