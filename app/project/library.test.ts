import { expect, test, vi } from 'vitest';
import { createProject } from '../../engine/project/project.ts';
import { Database } from './database.ts';
import { Library } from './library.ts';

test('holds every project in memory where there is no storage at all', async () => {
  const outcomes: boolean[] = [];
  const library = new Library(new Database(), { onSaved: () => undefined, onSettled: (fails) => outcomes.push(fails) });
  const save = (id: string, text: string) => {
    const dataFiles = [{ name: 'data', bytes: Uint8Array.of(7) }];
    const project = createProject({ files: [{ name: 'a.cpp', text }], dataFiles, command: '' });
    return library.save({ id, title: '', isEdited: true, device: '', project });
  };
  await save('a', 'old');
  await save('a', 'new');
  await save('b', 'other');
  await library.remove('b');

  expect(outcomes).toEqual([true, true, true]);
  expect(library.hasUnsavedEdits).toBe(true);
  expect((await library.list()).entries.map(({ id }) => id)).toEqual(['a']);
  expect((await library.open('a')).project).toMatchObject({ files: [{ text: 'new' }], dataFiles: [{ name: 'data' }] });
});

test('keeps the last change that fitted in the journal, when the database fails too', async ({ onTestFinished }) => {
  const stored = {};
  const setItem = (key: string, text: string) => {
    if (text.includes('too much')) throw new DOMException('full', 'QuotaExceededError');
    stored[key] = text;
  };
  vi.stubGlobal('localStorage', { setItem, getItem: (key) => stored[key], removeItem: (key) => delete stored[key] });
  onTestFinished(() => void vi.unstubAllGlobals());
  const library = new Library(new Database(), { onSaved: () => undefined, onSettled: () => undefined });
  for (const text of ['precious', 'too much']) {
    const project = createProject({ files: [{ name: 'a.cpp', text }], command: '' });
    await library.save({ id: 'a', title: '', isEdited: true, device: '', project });
  }
  expect(Object.values(stored)).toEqual([expect.stringContaining('precious')]);
});
