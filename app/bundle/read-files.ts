import { DiagnosticError } from '../../engine/diagnostic.ts';
import { messageOf } from '../../engine/expect.ts';
import { checkFileSize } from '../../engine/inspect/limits.ts';
import { showNotice } from '../state/notices.ts';
import { asSentence } from '../ui/format.ts';
import { inspectFile } from './open.ts';

export async function inspectFromDisk(files: Iterable<File>): Promise<void> {
  for (const file of [...files]) {
    try {
      checkFileSize(file.size, file.name);
      inspectFile(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      const reason = error instanceof DiagnosticError ? error.diagnostics[0]?.message : undefined;
      showNotice({
        id: 'inspect',
        tone: 'error',
        text: reason ?? asSentence(`cannot read ${file.name}: ${messageOf(error)}`),
      });
    }
  }
}
