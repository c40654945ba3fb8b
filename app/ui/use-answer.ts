import { useEffect, useState } from 'react';
import { reasonOf } from '../../engine/diagnostic.ts';

interface Answer<Question, Value> {
  readonly question: Question;
  readonly value?: Value;
  readonly failure?: string;
}

/** The answer to the latest question that has one, so that the caller can show it until the next comes. */
export function useAnswer<Question, Value>(
  question: Question,
  ask: (question: Question) => Promise<Value>,
): Answer<Question, Value> | undefined {
  const [answer, setAnswer] = useState<Answer<Question, Value>>();
  useEffect(() => {
    let isStale = false;
    const settle = (result: Omit<Answer<Question, Value>, 'question'>): void => {
      if (!isStale) setAnswer({ question, ...result });
    };
    ask(question).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ failure: reasonOf(error) }),
    );
    return () => {
      isStale = true;
    };
  }, [question, ask]);
  return answer;
}
