import { expect, it } from 'vitest';
import { BuildCache } from './cache.ts';

it('drops the least recently used entries when it is full', () => {
  const cache = new BuildCache(10);
  const put = (key: string, size: number) => cache.set(key, { value: key, messages: [], size });
  const kept = () => ['a', 'b', 'c', 'd'].filter((key) => cache.get(key));
  put('a', 4);
  put('b', 4);
  cache.get('a');
  put('c', 4);
  expect(kept()).toEqual(['a', 'c']);
  put('d', 11);
  expect(kept()).toEqual([]);
});

it('lets old edits go, but never what recent rounds have used', () => {
  const cache = new BuildCache(1000);
  cache.set('library', { value: '', messages: [], size: 50 });
  for (let edit = 0; edit < 10; edit++) {
    cache.get('library');
    cache.set(`edit ${edit}`, { value: '', messages: [], size: 20 });
    cache.endRound(10);
  }
  expect(['library', 'edit 6', 'edit 7', 'edit 9'].filter((key) => cache.get(key))).toEqual([
    'library',
    'edit 7',
    'edit 9',
  ]);
});
