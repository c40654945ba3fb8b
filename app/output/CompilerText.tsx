import { memo, type ReactNode } from 'react';

/** A message's place and severity, or the lines of source and carets under it. */
const MARKED = /(^(?:\S.{0,300}?: )??(?:fatal )?(?:error|warning|note):|(?:^ +\d* \|.*\n)+)/m;

/** A compiler's messages, coloured as in a terminal. Its excerpts are not wrapped, which would part them from their carets. */
export const CompilerText = memo(function CompilerText({ text }: { text: string }): ReactNode {
  return text.split(MARKED).map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <span key={index} className={`message-${/(error|warning|note):$/.exec(piece)?.[1] ?? 'excerpt'}`}>
        {piece}
      </span>
    ),
  );
});
