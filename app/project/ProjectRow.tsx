import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useProject } from '../state/project.ts';
import { renameSaved } from '../state/saved-projects.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { titleOf, type Entry } from './entry.ts';

const MAX_TITLE_LENGTH = 120;

interface Props {
  readonly entry: Entry;
  readonly onOpen: () => void;
  readonly onDelete: () => void;
}

export function ProjectRow({ entry, onOpen, onDelete }: Props): ReactNode {
  const isOpen = useProject(({ id }) => id === entry.id);
  const [newTitle, setNewTitle] = useState<string>();
  const title = titleOf(entry);
  const time = new Date(entry.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <li>
      <button type="button" className="row-main" aria-current={isOpen} onClick={onOpen}>
        <b>
          {title} {isOpen && <span className="tag">open</span>}
        </b>{' '}
        <span className="muted">
          {time} · {entry.project.files.map(({ name }) => name).join(', ')}
        </span>
      </button>
      <IconButton icon={Pencil} label={`Rename the project ${title}`} onClick={() => setNewTitle(title)} />
      <IconButton icon={Trash2} label={`Delete the project ${title}`} onClick={onDelete} />
      {newTitle !== undefined && (
        <Dialog title="Rename a project" onClose={() => setNewTitle(undefined)}>
          <form method="dialog" onSubmit={() => void renameSaved(entry.id, newTitle.trim())}>
            <input
              className="field"
              aria-label="Project name"
              maxLength={MAX_TITLE_LENGTH}
              value={newTitle}
              onFocus={({ target }) => target.select()}
              onChange={({ target }) => setNewTitle(target.value)}
            />
            <div className="dialog-buttons">
              <button type="submit" className="button button-primary">
                Rename
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </li>
  );
}
