import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useProject } from '../state/project.ts';
import { useRun } from '../state/run.ts';
import { foldNotes, useView } from '../state/view.ts';
import { NotesPanel } from './NotesPanel.tsx';
import './notes.css';

/** Puts the project's notes, if it has any, above `children`, which stay mounted as the notes come and go. */
export function WithNotes({ children }: { children: ReactNode }): ReactNode {
  const notes = useProject(({ project }) => project.notes);
  const expectedOutput = useProject(({ project }) => project.expectedOutput);
  const isFolded = useView((view) => view.areNotesFolded);
  const hasNotes = notes.trim() !== '' || expectedOutput !== '';
  const isOpen = hasNotes && !isFolded;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <div className="column">
      {hasNotes && (
        <div className="notes-bar">
          <button type="button" aria-expanded={isOpen} onClick={() => foldNotes(isOpen)}>
            <Chevron size={15} />
            Notes
          </button>
          {expectedOutput !== '' && <ExerciseTag />}
        </div>
      )}
      <div className="fill">
        <Group orientation="vertical">
          {isOpen && (
            <>
              <NotesPanel notes={notes} expectedOutput={expectedOutput} />
              <Separator className="separator" aria-label="Resize the notes" />
            </>
          )}
          <Panel id="below-notes" minSize="25%">
            {children}
          </Panel>
        </Group>
      </div>
    </div>
  );
}

function ExerciseTag(): ReactNode {
  const passes = useRun(({ progress }) => progress.phase === 'ended' && progress.judgement?.passes);
  return <span className={passes ? 'tag tone-good' : 'tag'}>{passes ? 'Exercise: passed' : 'Exercise'}</span>;
}
