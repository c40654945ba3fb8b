import { reasonOf } from '../../engine/diagnostic.ts';
import { showNotice } from '../state/notices.ts';
import { useProject } from '../state/project.ts';
import { download } from '../ui/download.ts';
import { FILES_NOTICE } from './actions.ts';

/** Never rejects: a failure becomes a notice. */
export async function downloadProjectZip(): Promise<void> {
  const { project, title } = useProject.getState();
  try {
    const { writeProjectZip } = await import('../../engine/project-files/project-zip.ts');
    const stem = title.match(/[\p{L}\p{N}_]+/gu)?.join('-') ?? 'syclpad-project';
    download(`${stem.toLowerCase().slice(0, 60)}.zip`, await writeProjectZip(project));
  } catch (error) {
    showNotice({ id: FILES_NOTICE, tone: 'error', text: `The zip could not be made: ${reasonOf(error)}` });
  }
}
