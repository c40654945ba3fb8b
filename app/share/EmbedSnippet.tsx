import type { ReactNode } from 'react';
import { CopyButton } from '../ui/CopyButton.tsx';

export function EmbedSnippet({ link }: { link: string }): ReactNode {
  const { href } = new URL(`embed.html${new URL(link).hash}`, link);
  const snippet =
    `<iframe src="${href.replaceAll('&', '&amp;')}" title="A SYCL program in syclpad" loading="lazy" ` +
    'allow="clipboard-write" width="100%" height="560" style="border: 1px solid #8885; border-radius: 8px"></iframe>';
  return (
    <>
      <p className="muted">
        A compact editor with Run, the output and your notes, for any web page. It loads the compiler only when a reader
        uses it.
      </p>
      <textarea
        className="field field-code share-snippet"
        aria-label="Embed snippet"
        rows={6}
        value={snippet}
        readOnly
        onFocus={({ target }) => target.select()}
      />
      <div className="dialog-buttons">
        <a className="button" href={href} target="_blank" rel="noreferrer">
          Preview
        </a>
        <CopyButton label="Copy snippet" text={snippet} />
      </div>
    </>
  );
}
