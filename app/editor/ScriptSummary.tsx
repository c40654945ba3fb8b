import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { parseScript } from '../../engine/driver/script/parse-script.ts';

const MOST_SHOWN = 12;

/** Says which commands were found in a pasted text, before anything is built. */
export default function ScriptSummary({ text }: { text: string }): ReactNode {
  const settled = useDeferredValue(text);
  const commands = useMemo(() => parseScript(settled).commands.filter(({ kind }) => kind !== 'other'), [settled]);
  return (
    <p className="script-summary muted">
      {commands.length === 0 && 'No compiler command found.'}
      {commands.slice(0, MOST_SHOWN).map(({ kind, line, words }, index) => (
        <span key={index} className="tag" title={`Line ${line}: ${words.join(' ')}`}>
          {kind}
        </span>
      ))}
      {commands.length > MOST_SHOWN && `and ${commands.length - MOST_SHOWN} more`}
      <span className="wide-only">Enter runs; Shift+Enter adds a line.</span>
    </p>
  );
}
