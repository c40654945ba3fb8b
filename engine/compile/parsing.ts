import { DEFAULT_STANDARD, languageFlags, type Language } from '../toolchain/clang-flags.ts';
import { scratchPath } from '../toolchain/layout.ts';
import type { ToolInputs } from '../toolchain/toolchain.ts';
import type { CompileContext } from './context.ts';
import { KERNEL_ATTRIBUTE_FLAGS, withKernelAttributes } from './kernel-attributes.ts';
import type { SourceSurvey } from './source-survey.ts';

/** What clang needs to read a user's source, whatever it then does with it. It may build a precompiled header. */
export async function setUpParsing(
  { toolchain, files }: Pick<CompileContext, 'toolchain' | 'files'>,
  { language, standard }: { readonly language: Language; readonly standard?: string },
  survey: SourceSurvey,
): Promise<{ args: string[]; inputs: ToolInputs }> {
  const variant = { standard: standard ?? DEFAULT_STANDARD, macros: survey.libraryMacros };
  const header = language === 'c++' && survey.includesSycl ? await toolchain.precompiledHeader(variant) : undefined;
  const headerPath = scratchPath('sycl.pch');
  return {
    args: [
      ...languageFlags(language, standard),
      ...(header ? ['-include-pch', headerPath] : []),
      ...['-working-directory', files.workingDirectory, '-ferror-limit', '19', ...KERNEL_ATTRIBUTE_FLAGS],
    ],
    inputs: { userFiles: withKernelAttributes(files), scratch: header ? { [headerPath]: header } : {} },
  };
}
