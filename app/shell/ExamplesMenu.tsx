import { BookOpen } from 'lucide-react';
import { useId, useRef, type ReactNode } from 'react';
import { EXAMPLES } from '../examples/examples.ts';
import type { Project } from '../../engine/project/project.ts';
import { openProject } from '../state/project.ts';
import { clearResults } from '../state/run-project.ts';

export function ExamplesMenu(): ReactNode {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const open = (project: Project, title: string): void => {
    menu.current?.hidePopover();
    clearResults();
    openProject(project, { title });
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
              <Choice title={title} detail={summary} onClick={() => open(project, title)} />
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
