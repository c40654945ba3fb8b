import type { ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { whyNotFormatted } from '../../engine/share/notes-limits.ts';
import { CodeBlock } from './CodeBlock.tsx';

/** Notes come from strangers: they load nothing, and HTML in them stays text, as react-markdown leaves it. */
const COMPONENTS: Components = {
  a: ({ href, children }) => <WebLink href={href}>{children}</WebLink>,
  img: ({ alt }) => <span className="muted">[Picture not shown{alt && `: ${alt}`}]</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  code: ({ className, children }) =>
    /^language-(c|cc|cpp|cxx|c\+\+|sycl)$/i.test(className ?? '') && typeof children === 'string' ? (
      <CodeBlock key={children} code={children} />
    ) : (
      <code>{children}</code>
    ),
  // The page's own name is its h1.
  h1: 'h2',
  h2: ({ children }) => <h2 className="notes-section">{children}</h2>,
};

interface Props {
  readonly markdown: string;
  readonly expectedOutput: string;
}

export default function Notes({ markdown, expectedOutput }: Props): ReactNode {
  const reason = whyNotFormatted(markdown);
  return (
    <div className="prose">
      {reason === undefined ? (
        <Markdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
          {markdown}
        </Markdown>
      ) : (
        <>
          <p className="muted">These notes are shown as plain text, since {reason}.</p>
          <pre tabIndex={0}>{markdown}</pre>
        </>
      )}
      {expectedOutput !== '' && (
        <details open={markdown.trim() === ''}>
          <summary>Expected output</summary>
          <pre tabIndex={0}>{expectedOutput}</pre>
        </details>
      )}
    </div>
  );
}

function WebLink({ href = '', children }: { href?: string; children: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
