import { useEffect, useMemo, useState } from 'react';
import { listShader } from '../../engine/codegen/wgsl/syntax/comments.ts';
import { messageOf } from '../../engine/expect.ts';
import type { CodeLanguage, KernelCode } from '../../engine/inspect/kernel-code.ts';
import type { BuiltProgram, KernelSummary } from '../../workers/browser/compiler-protocol.ts';
import { compiler } from '../state/compiler.ts';
import { useRun } from '../state/run.ts';

/** With neither, the answer has yet to come. */
interface Answer {
  readonly code?: KernelCode;
  readonly failure?: string;
}

/** The shader that WebGPU got for the kernel in the latest run, or else what the compiler gives on request. */
export function useKernelCode({ executable }: BuiltProgram, kernel: KernelSummary, language: CodeLanguage): Answer {
  const shader = useRun(({ generated }) =>
    language === 'wgsl'
      ? generated.find((code) => code.kernel === kernel.name && code.language === language)?.text
      : undefined,
  );
  const ran = useMemo(() => (shader === undefined ? undefined : describeShader(shader)), [shader]);
  const question = useMemo(() => [executable, kernel.key, language] as const, [executable, kernel.key, language]);
  const [answer, setAnswer] = useState<Answer & { question: typeof question }>();

  useEffect(() => {
    if (ran) return undefined;
    let isStale = false;
    const settle = (result: Answer): void => {
      if (!isStale) setAnswer({ question, ...result });
    };
    compiler.kernelCode(...question).then(
      (code) => settle({ code }),
      (error: unknown) => settle({ failure: messageOf(error) }),
    );
    return () => {
      isStale = true;
    };
  }, [question, ran]);

  if (ran) return { code: ran };
  return answer?.question === question ? answer : {};
}

function describeShader(shader: string): KernelCode {
  return { listing: listShader(shader), caption: 'The shader that the device generated and ran.' };
}
