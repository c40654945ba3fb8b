import type { ReactNode } from 'react';
import type { Project } from '../../engine/project/project.ts';
import { openProject, useProject } from '../state/project.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { FIRST_PROJECT } from './first-project.ts';
import { CHAPTERS } from './lessons.ts';
import './lessons.css';

const IN_ORDER = CHAPTERS.flatMap(({ lessons }) => lessons);

export default function Gallery({ onClose }: { onClose: () => void }): ReactNode {
  const notes = useProject(({ project }) => project.notes);
  const open = (project: Project, title?: string): void => {
    onClose();
    // A lesson that brings a machine has none of this computer's devices.
    openProject(project, { title, device: project.machine === '' ? undefined : '' });
  };
  return (
    <Dialog title="Lessons" size="large" onClose={onClose}>
      {CHAPTERS.map(({ title, lessons }) => (
        <section key={title} className="chapter" aria-label={title}>
          <h3>{title}</h3>
          <ul>
            {lessons.map((lesson) => (
              <li key={lesson.name}>
                <button
                  type="button"
                  className="lesson"
                  aria-current={lesson.project.notes === notes}
                  onClick={() => open(lesson.project, lesson.title)}
                >
                  <span className="lesson-number figure" aria-hidden>
                    {IN_ORDER.indexOf(lesson) + 1}
                  </span>
                  <b>{lesson.title}</b> <span className="muted">{lesson.summary}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
      <div className="dialog-buttons gallery-end">
        <span className="muted">Whatever you open, your own work stays in My projects.</span>
        <button type="button" className="button" onClick={() => open(FIRST_PROJECT)}>
          Start without a lesson
        </button>
      </div>
    </Dialog>
  );
}
