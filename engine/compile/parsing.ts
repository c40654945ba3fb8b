import { DEFAULT_STANDARD, languageFlags, type Language } from '../toolchain/clang-flags.ts';
import { scratchPath } from '../toolchain/layout.ts';
import type { ToolInputs } from '../toolchain/toolchain.ts';
import type { CompileContext } from './context.ts';
import { KERNEL_ATTRIBUTE_FLAGS, withKernelAttributes } from './kernel-attributes.ts';
import type { SourceSurvey } from './source-survey.ts';

/**
 * What `gnu++17` and its successors add to the ISO dialect, whose precompiled header they can then share. clang takes
 * GNU's other extensions in both.
 */
const GNU_DIALECT = [
  '-U__STRICT_ANSI__',
  '-Dtypeof=__typeof__',
  '-Wno-vla-cxx-extension',
  ...['LONG_LONG_MAX=LLONG_MAX', 'LONG_LONG_MIN=LLONG_MIN', 'ULONG_LONG_MAX=ULLONG_MAX'].map((macro) => `-D${macro}`),
];

/** What clang needs to read a user's source, whatever it then does with it. It may build a precompiled header. */
export async function setUpParsing(
  { toolchain, files }: Pick<CompileContext, 'toolchain' | 'files'>,
  { language, standard: asked }: { readonly language: Language; readonly standard?: string },
  survey: SourceSurvey,
): Promise<{ args: string[]; inputs: ToolInputs }> {
  const usesHeader = language === 'c++' && survey.includesSycl;
  const isGnu = usesHeader && /^gnu\+\+(17|2\w)$/.test(asked ?? '');
  const standard = isGnu ? asked?.replace('gnu', 'c') : asked;
  const variant = { standard: standard ?? DEFAULT_STANDARD, macros: survey.libraryMacros };
  const header = usesHeader ? await toolchain.precompiledHeader(variant) : undefined;
  const headerPath = scratchPath('sycl.pch');
  return {
    args: [
      ...languageFlags(language, standard),
      ...(isGnu ? GNU_DIALECT : []),
      ...(header ? ['-include-pch', headerPath] : []),
      ...['-working-directory', files.workingDirectory, '-ferror-limit', '19', ...KERNEL_ATTRIBUTE_FLAGS],
    ],
    inputs: { userFiles: withKernelAttributes(files), scratch: header ? { [headerPath]: header } : {} },
  };
}
