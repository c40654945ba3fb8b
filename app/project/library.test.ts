import { expect, test } from 'vitest';
import { createProject } from '../../engine/project/project.ts';
import { Database } from './database.ts';
import { Library } from './library.ts';

test('holds every project in memory where there is no storage at all', async () => {
  const outcomes: boolean[] = [];
  const library = new Library(new Database(), { onSaved: () => undefined, onSettled: (saved) => outcomes.push(saved) });
  const save = (id: string, text: string) => {
    const dataFiles = [{ name: 'data', bytes: Uint8Array.of(7) }];
    const project = createProject({ files: [{ name: 'a.cpp', text }], dataFiles, command: '' });
    return library.save({ id, title: '', isEdited: true, device: '', project });
  };
  await save('a', 'old');
  await save('a', 'new');
  await save('b', 'other');
  await library.remove('b');

  expect(outcomes).toEqual([false, false, false]);
  expect((await library.list()).entries.map(({ id }) => id)).toEqual(['a']);
  expect((await library.open('a')).project).toMatchObject({ files: [{ text: 'new' }], dataFiles: [{ name: 'data' }] });
});
