/** What a picker or a drop does. The readers load when they are first needed. */
import { reasonOf } from '../../engine/diagnostic.ts';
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
    const text = `Nothing was ${purpose === 'add' ? 'added' : 'opened'}: ${reasonOf(error).replace(/\.?$/, '.')}`;
    showNotice({ id: FILES_NOTICE, tone: 'error', text });
  }
}
