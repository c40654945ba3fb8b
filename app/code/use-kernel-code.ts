import { useMemo } from 'react';
import { listShader } from '../../engine/codegen/wgsl/syntax/comments.ts';
import type { CodeLanguage, KernelCode } from '../../engine/inspect/kernel-code.ts';
import type { BuiltProgram, KernelSummary } from '../../workers/browser/compiler-protocol.ts';
import { compiler } from '../state/compiler.ts';
import { useRun } from '../state/run.ts';
import { useAnswer } from '../ui/use-answer.ts';

interface Question {
  readonly executable: BuiltProgram['executable'];
  readonly key: string;
  readonly language: CodeLanguage;
  /** What WebGPU got for the kernel in the latest run. */
  readonly shader?: string;
}

/** With neither the code nor a failure, the answer has yet to come. */
export function useKernelCode(
  { executable }: BuiltProgram,
  { key, name }: KernelSummary,
  language: CodeLanguage,
): { code?: KernelCode; failure?: string } {
  const shader = useRun(({ generated }) =>
    language === 'wgsl'
      ? generated.find((code) => code.kernel === name && code.language === language)?.text
      : undefined,
  );
  const question = useMemo(
    (): Question => ({ executable, key, language, shader }),
    [executable, key, language, shader],
  );
  const answer = useAnswer(question, findCode);
  return answer?.question === question ? { code: answer.value, failure: answer.failure } : {};
}

async function findCode({ executable, key, language, shader }: Question): Promise<KernelCode> {
  if (shader === undefined) return compiler.kernelCode(executable, key, language);
  return { listing: listShader(shader), caption: 'The shader that the device generated and ran.' };
}
