import { Download, Plus, Trash2 } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { createProject } from '../../engine/project/project.ts';
import { PLAIN_COMMAND } from '../lessons/first-project.ts';
import { NOT_SAVING, useAutosave } from '../state/autosave.ts';
import { openProject, useProject } from '../state/project.ts';
import {
  deleteSaved,
  deleteUnreadable,
  downloadUnreadable,
  openSaved,
  refreshSaved,
  restoreSaved,
  useSaved,
} from '../state/saved-projects.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { useUndo } from '../ui/use-undo.tsx';
import blank from './blank.cpp?raw';
import { titleOf, type Unreadable } from './entry.ts';
import { ProjectRow } from './ProjectRow.tsx';
import './projects.css';

const BLANK_PROJECT = createProject({ files: [{ name: 'main.cpp', text: blank }], command: PLAIN_COMMAND });

export default function ProjectsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { entries, unreadable } = useSaved();
  const isFailing = useAutosave((state) => state.isFailing);
  const [undoLine, offerUndo] = useUndo();
  useEffect(() => void refreshSaved(), []);

  const open = async (id: string): Promise<void> => {
    if (id !== useProject.getState().id) await openSaved(id);
    onClose();
  };
  const remove = async (id: string): Promise<void> => {
    if (id === useProject.getState().id) startAfresh();
    const work = await deleteSaved(id);
    if (work) offerUndo(`Deleted ${titleOf(work)}.`, () => void restoreSaved(work));
  };
  return (
    <Dialog title="My projects" size="medium" onClose={onClose}>
      {isFailing ? (
        <p className="severity-warning">{NOT_SAVING}</p>
      ) : (
        <p className="muted">
          Whatever you edit is saved in this browser as you type. To keep it elsewhere, share a link or download a zip.
        </p>
      )}
      {entries?.length === 0 && unreadable.length === 0 && <p className="projects-none">Nothing is saved yet.</p>}
      <ul className="rows" aria-label="Saved projects">
        {entries?.map((entry) => (
          <ProjectRow
            key={entry.id}
            entry={entry}
            onOpen={() => void open(entry.id)}
            onDelete={() => void remove(entry.id)}
          />
        ))}
        {unreadable.map((item) => (
          <UnreadableRow key={item.key} item={item} />
        ))}
      </ul>
      <div className="dialog-buttons">
        {undoLine}
        <button
          type="button"
          className="button"
          onClick={() => {
            startAfresh();
            onClose();
          }}
        >
          <Plus size={16} />
          New project
        </button>
      </div>
    </Dialog>
  );
}

function startAfresh(): void {
  openProject(BLANK_PROJECT);
}

function UnreadableRow({ item }: { item: Unreadable }): ReactNode {
  const remove = (): void => {
    if (confirm('Delete this work for good? A newer syclpad may be able to open it.')) void deleteUnreadable(item);
  };
  return (
    <li>
      <p className="row-main">
        <b>Work that cannot be read</b>
        <span className="muted">It is damaged, or comes from a newer syclpad.</span>
      </p>
      <IconButton icon={Download} label={`Download ${item.key}`} onClick={() => void downloadUnreadable(item)} />
      <IconButton icon={Trash2} label={`Delete ${item.key}`} onClick={remove} />
    </li>
  );
}
