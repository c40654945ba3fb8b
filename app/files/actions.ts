/** What a picker or a drop does. The readers load when they are first needed. */
import { DiagnosticError } from '../../engine/diagnostic.ts';
import { messageOf } from '../../engine/expect.ts';
import { showNotice } from '../state/notices.ts';
import { closeDialog } from './dialogs.ts';
import type { Picked } from './entries.ts';

/** A drop opens whatever is a program, and adds anything else. */
export type Purpose = 'open' | 'add' | 'drop';

export const FILES_NOTICE = 'files';

export async function takeFiles(picked: readonly Picked[], purpose: Purpose): Promise<void> {
  closeDialog();
  showNotice({ id: FILES_NOTICE, tone: 'info', text: 'Reading the files…' });
  try {
    const { readPicked } = await import('./read-picked.ts');
    await readPicked(picked, purpose);
  } catch (error) {
    const reason =
      error instanceof DiagnosticError ? error.diagnostics.map(({ message }) => message).join('; ') : messageOf(error);
    const text = `Nothing was ${purpose === 'add' ? 'added' : 'opened'}: ${reason.replace(/\.?$/, '.')}`;
    showNotice({ id: FILES_NOTICE, tone: 'error', text });
  }
}
