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
