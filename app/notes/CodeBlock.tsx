import { useEffect, useState, type ReactNode } from 'react';
import type { Token } from './highlight.ts';

/** C++, plain until the editor's tokenizer has arrived. */
export function CodeBlock({ code }: { code: string }): ReactNode {
  const [tokens, setTokens] = useState<readonly Token[]>([{ text: code, kind: '' }]);
  useEffect(() => {
    // If the editor cannot load, its own pane says so.
    import('./highlight.ts').then(({ highlight }) => highlight(code)).then(setTokens, () => undefined);
  }, [code]);
  return (
    <code>
      {tokens.map(({ text, kind }, index) => (
        <span key={index} data-token={kind}>
          {text}
        </span>
      ))}
    </code>
  );
}
