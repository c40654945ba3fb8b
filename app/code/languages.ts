import type { CodeLanguage } from '../../workers/browser/compiler-protocol.ts';

interface Language {
  readonly title: string;
  /** The id of its grammar in `editor/monaco.ts`. */
  readonly grammar: string;
  readonly extension: string;
  /** Describes the code that the compiler gives, when no device has generated any. */
  readonly caption: string;
}

export const LANGUAGES: Record<CodeLanguage, Language> = {
  wgsl: {
    title: 'WGSL',
    grammar: 'wgsl',
    extension: 'wgsl',
    caption: 'A preview, for a typical launch. Choose the WebGPU device to see the very shader that runs.',
  },
  llvm: {
    title: 'LLVM IR',
    grammar: 'llvm',
    extension: 'll',
    caption: "The optimised kernel, from which each device's code is generated.",
  },
};

export const LANGUAGE_IDS = Object.keys(LANGUAGES) as CodeLanguage[];
