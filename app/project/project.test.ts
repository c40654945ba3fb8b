import { expect, test } from 'vitest';
import { editorPlace } from './locations.ts';
import { createProject, fileNameProblem } from '../../engine/project/project.ts';
import { encodeWork, findSlot } from './storage.ts';

const files = [{ name: 'src/a.cpp', text: 'first\r\n"é→😀" x' }];
const work = { project: createProject({ files, command: 'icpx' }), shelf: [], device: '' };
const storageOf = (...entries: string[]) => ({ getItem: (key: string) => entries[Number(key.at(-1))] ?? null });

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

test('reads back what it saved', () => {
  expect(findSlot(storageOf(encodeWork(work)))).toEqual({ key: 'syclpad.work.0', work });
});

test.each([
  'not JSON',
  'null',
  JSON.stringify({ ...work, version: 2 }),
  encodeWork({ ...work, project: { ...work.project, files: [] } }),
  encodeWork({ ...work, project: { ...work.project, files: [...files, ...files] } }),
])('saves beside an entry that it cannot read: %s', (entry) => {
  expect(findSlot(storageOf(entry))).toEqual({ key: 'syclpad.work.1', unreadable: entry });
  expect(findSlot(storageOf(entry, encodeWork(work)))).toMatchObject({ key: 'syclpad.work.1', work });
});
