import { reasonOf } from '../../engine/diagnostic.ts';
import { checkFileSize } from '../../engine/inspect/limits.ts';
import { showNotice } from '../state/notices.ts';
import { inspectFile } from './open.ts';

export async function inspectFromDisk(files: Iterable<File>): Promise<void> {
  for (const file of [...files]) {
    try {
      checkFileSize(file.size, file.name);
      inspectFile(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      showNotice({ id: 'inspect', tone: 'error', text: `Cannot inspect ${file.name}: ${reasonOf(error)}` });
    }
  }
}
