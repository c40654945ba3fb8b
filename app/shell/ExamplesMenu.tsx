import { BookOpen, Trash2 } from 'lucide-react';
import { useId, useRef, type ReactNode } from 'react';
import { EXAMPLES } from '../examples/examples.ts';
import type { Project } from '../../engine/project/project.ts';
import type { ShelvedProject } from '../project/storage.ts';
import { discardShelved, openProject, useProject } from '../state/project.ts';
import { clearResults } from '../state/run-project.ts';
import { IconButton } from '../ui/IconButton.tsx';

export function ExamplesMenu(): ReactNode {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const shelf = useProject((state) => state.shelf);
  const open = (project: Project): void => {
    menu.current?.hidePopover();
    clearResults();
    openProject(project);
  };
  return (
    <>
      <button type="button" className="button button-quiet" popoverTarget={id}>
        <BookOpen size={16} />
        Examples
      </button>
      <div ref={menu} id={id} className="menu" popover="auto">
        <ul aria-label="Examples">
          {EXAMPLES.map(({ title, summary, project }) => (
            <li key={title}>
              <Choice title={title} detail={summary} onClick={() => open(project)} />
            </li>
          ))}
        </ul>
        <h2>{shelf.length > 0 ? 'Your earlier work' : 'Opening one keeps your own work here.'}</h2>
        <ul aria-label="Your earlier work">
          {shelf.map((entry) => (
            <li key={entry.shelvedAt}>
              <Choice title={fileList(entry)} detail={timeOf(entry)} onClick={() => open(entry.project)} />
              <IconButton icon={Trash2} label={`Discard the work of ${timeOf(entry)}`} onClick={() => discard(entry)} />
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}

function Choice({ title, detail, onClick }: { title: string; detail: string; onClick: () => void }): ReactNode {
  return (
    <button type="button" className="menu-choice" onClick={onClick}>
      <b>{title}</b> <span className="muted">{detail}</span>
    </button>
  );
}

function fileList({ project }: ShelvedProject): string {
  return project.files.map(({ name }) => name).join(', ');
}

function timeOf({ shelvedAt }: ShelvedProject): string {
  return new Date(shelvedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

function discard(entry: ShelvedProject): void {
  if (confirm(`Discard ${fileList(entry)} for good?`)) discardShelved(entry);
}
