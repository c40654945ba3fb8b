import type { ReactNode } from 'react';
import { namesOf } from '../../engine/project-files/contents.ts';
import { listOf } from '../../engine/project-files/gather.ts';
import type { Project } from '../../engine/project/project.ts';
import type { Reading } from '../../engine/reports/read/read-report.ts';
import { closeDialog } from '../files/dialogs.ts';
import { Finding, Remarks } from '../files/Finding.tsx';
import { openOutside } from '../files/open-outside.ts';
import { openLink } from '../share/open-link.ts';

interface Props {
  readonly reading: Reading;
  readonly project: Project;
  readonly onPickApart: () => void;
}

/** For a text that holds a whole project, as our own reports do. */
export function Restoration({ reading: { link, notes }, project, onPickApart }: Props): ReactNode {
  const restore = (): void => {
    if (link === undefined) return openOutside(project, 'Bug report');
    closeDialog();
    openLink(link);
  };
  return (
    <>
      <div className="paste-list">
        <Finding
          title="A syclpad project"
          reasons={[
            link === undefined
              ? 'The text is a report that syclpad wrote.'
              : 'The text holds a share link, which has every file and setting.',
          ]}
        >
          <span>{listOf(namesOf(project))}</span>
        </Finding>
        <Finding title="Commands">
          <code className="paste-commands">{project.command}</code>
        </Finding>
        <Finding title="Toolchain">
          <span>
            {project.toolchain.release}, on {project.machine === '' ? 'this computer' : 'a simulated machine'}
          </span>
        </Finding>
        {link === undefined && <Remarks title="Left out" remarks={notes} />}
      </div>
      <div className="dialog-buttons">
        <button type="button" className="button" onClick={onPickApart}>
          Read the text instead
        </button>
        <button type="button" className="button button-primary" onClick={restore}>
          Set up the project
        </button>
      </div>
    </>
  );
}
