import type { Project } from '../../engine/project/project.ts';
import { dismissNotice, showNotice } from '../state/notices.ts';
import { openProject } from '../state/project.ts';
import { asSentence } from '../ui/format.ts';
import { FILES_NOTICE } from './actions.ts';
import { closeDialog } from './dialogs.ts';

/** Opens code from elsewhere as a project of its own, which asks before it runs on the agent. */
export function openOutside(project: Project, title: string, notes: readonly string[] = []): void {
  closeDialog();
  // A device that was picked for other work would override what this project's commands choose.
  openProject({ ...project, untrusted: true }, { title, device: '' });
  if (notes.length === 0) dismissNotice(FILES_NOTICE);
  else showNotice({ id: FILES_NOTICE, tone: 'info', text: [`opened ${title}`, ...notes].map(asSentence).join(' ') });
}
