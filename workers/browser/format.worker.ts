import initialize, { format } from '@wasm-fmt/clang-format/vite';
import { expose } from 'comlink';

const service = {
  async format(text: string, fileName: string, style: string): Promise<string> {
    await initialize();
    return format(text, fileName, style);
  },
};

export type FormatService = typeof service;

expose(service);
