import { expect, test } from 'vitest';
import { LONGEST_NAME } from '../../engine/project/project.ts';
import { addFile, restoreFile, useProject } from './project.ts';

test('restores a deleted file beside those that have taken its name, however long that is', () => {
  const name = 'a'.repeat(LONGEST_NAME);
  addFile({ name, text: 'new' });
  for (const text of ['old', 'older']) restoreFile({ name, text });
  const [, ...files] = useProject.getState().project.files;
  expect(files.map(({ name, text }) => [name.slice(0, 12), text])).toEqual([
    ['aaaaaaaaaaaa', 'new'],
    ['restored-1-a', 'old'],
    ['restored-2-a', 'older'],
  ]);
});
