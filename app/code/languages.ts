import type { CodeLanguage } from '../../engine/inspect/kernel-code.ts';
import type { GRAMMARS } from './grammars.ts';

interface Language {
  readonly title: string;
  readonly grammar: keyof typeof GRAMMARS | 'wgsl' | 'cpp';
  readonly extension: string;
  readonly binaryExtension?: string;
}

export const LANGUAGES: Record<CodeLanguage, Language> = {
  llvm: { title: 'LLVM IR', grammar: 'llvm', extension: 'll' },
  wgsl: { title: 'WGSL', grammar: 'wgsl', extension: 'wgsl' },
  ptx: { title: 'PTX', grammar: 'ptx', extension: 'ptx' },
  'opencl-c': { title: 'OpenCL C', grammar: 'cpp', extension: 'cl' },
  wasm: { title: 'Wasm', grammar: 'wat', extension: 'wat', binaryExtension: 'wasm' },
};

export const LANGUAGE_IDS = Object.keys(LANGUAGES) as CodeLanguage[];
