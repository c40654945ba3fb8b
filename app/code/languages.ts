import type { CodeLanguage } from '../../engine/inspect/kernel-code.ts';
import type { GRAMMARS } from './grammars.ts';

export interface Language {
  readonly title: string;
  readonly grammar: keyof typeof GRAMMARS | 'wgsl';
  readonly extension: string;
  readonly binaryExtension?: string;
  /** Long expressions read best wrapped, and assembly one instruction to a row. */
  readonly wraps?: boolean;
}

export const LANGUAGES: Record<CodeLanguage, Language> = {
  llvm: { title: 'LLVM IR', grammar: 'llvm', extension: 'll' },
  wgsl: { title: 'WGSL', grammar: 'wgsl', extension: 'wgsl', wraps: true },
  ptx: { title: 'PTX', grammar: 'ptx', extension: 'ptx' },
  spirv: { title: 'SPIR-V', grammar: 'spirv', extension: 'spvasm', binaryExtension: 'spv' },
  'opencl-c': { title: 'OpenCL C', grammar: 'opencl', extension: 'cl', wraps: true },
  wasm: { title: 'Wasm', grammar: 'wat', extension: 'wat', binaryExtension: 'wasm' },
};

export const LANGUAGE_IDS = Object.keys(LANGUAGES) as CodeLanguage[];
