import { useEffect, useMemo, useState } from 'react';
import { messageOf } from '../../engine/expect.ts';
import type { BuiltProgram, CodeLanguage, KernelSummary } from '../../workers/browser/compiler-protocol.ts';
import { compiler } from '../state/compiler.ts';
import { useRun } from '../state/run.ts';

type KernelCode =
  | { readonly kind: 'ran' | 'compiled'; readonly text: string }
  | { readonly kind: 'pending' }
  | { readonly kind: 'failed'; readonly reason: string };

/** What a device generated for the kernel in the latest run, or else what the compiler gives on request. */
export function useKernelCode({ executable }: BuiltProgram, kernel: KernelSummary, language: CodeLanguage): KernelCode {
  const ran = useRun(({ generated }) =>
    generated.find((code) => code.kernel === kernel.name && code.language === language),
  );
  const question = useMemo(() => [executable, kernel.key, language] as const, [executable, kernel.key, language]);
  const [answer, setAnswer] = useState<{ question: typeof question; code: KernelCode }>();

  useEffect(() => {
    if (ran) return undefined;
    let isStale = false;
    const settle = (code: KernelCode): void => {
      if (!isStale) setAnswer({ question, code });
    };
    compiler.kernelCode(...question).then(
      (text) => settle({ kind: 'compiled', text }),
      (error: unknown) => settle({ kind: 'failed', reason: messageOf(error) }),
    );
    return () => {
      isStale = true;
    };
  }, [question, ran]);

  if (ran) return { kind: 'ran', text: ran.text };
  return answer?.question === question ? answer.code : { kind: 'pending' };
}
