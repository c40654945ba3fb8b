import type { ReactNode } from 'react';
import { VERBATIM } from '../editor/verbatim.ts';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** A few lines of commands or a listing, as tall as they need. */
export function CodeField({ label, value, onChange }: Props): ReactNode {
  return (
    <textarea
      className="field field-code found-code"
      aria-label={label}
      rows={Math.min(value.split('\n').length + 1, 7)}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      {...VERBATIM}
    />
  );
}
