import { lazy, type ReactNode } from 'react';
import { WithNotes } from '../notes/WithNotes.tsx';
import { Deferred } from '../ui/Deferred.tsx';
import { CommandBar } from './CommandBar.tsx';
import { FileBar } from './FileBar.tsx';
import { Problems } from './Problems.tsx';
import { Typography } from './Typography.tsx';
import './editor.css';

const SourceEditor = lazy(() => import('./SourceEditor.tsx'));

export function SourcePane(): ReactNode {
  return (
    <WithNotes>
      <section className="column" aria-label="Source">
        <FileBar />
        <Typography />
        <div className="fill">
          <Deferred>
            <SourceEditor />
          </Deferred>
        </div>
        <Problems />
        <CommandBar />
      </section>
    </WithNotes>
  );
}
