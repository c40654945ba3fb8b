import type { ReactNode } from 'react';
import type { SourceLocation } from '../../engine/diagnostic.ts';
import { placeName } from '../../engine/trace/names.ts';
import { revealSource } from './reveal-source.ts';

export function SourceLink({ location }: { location: SourceLocation }): ReactNode {
  return (
    <button type="button" className="link" onClick={() => revealSource(location)}>
      <code>{placeName(location)}</code>
    </button>
  );
}
