import { wrap } from 'comlink';
import type { FormatService } from './format.worker.ts';

/** It allows for the first download. */
const TIME_LIMIT_SECONDS = 60;

/** Runs clang-format in a worker of its own, which takes no memory between uses. */
export function formatSource(text: string, fileName: string, style: string): Promise<string> {
  const worker = new Worker(new URL('./format.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<string>((resolve, reject) => {
    worker.addEventListener('error', () => reject(new Error('clang-format could not be loaded')));
    setTimeout(() => reject(new Error(`it took more than ${TIME_LIMIT_SECONDS} seconds`)), TIME_LIMIT_SECONDS * 1000);
    wrap<FormatService>(worker).format(text, fileName, style).then(resolve, reject);
  }).finally(() => worker.terminate());
}
