import type { editor } from 'monaco-editor/editor';
import { styleFor } from '../../engine/assist/style.ts';
import { messageOf } from '../../engine/expect.ts';
import { isCodeName } from '../../engine/source/file-kinds.ts';
import { formatSource } from '../../workers/browser/format.ts';
import { dismissNotice, showNotice } from '../state/notices.ts';
import { activeFile, updateFile, useProject } from '../state/project.ts';

/** Monaco's own command would give up without a word if the cursor moved while clang-format was loading. */
export async function formatShownFile(view: editor.ICodeEditor): Promise<void> {
  const state = useProject.getState();
  const file = activeFile(state);
  if (!isCodeName(file.name)) return;
  try {
    const text = await formatSource(file.text, file.name, styleFor(file.name, state.project.files));
    if (!useProject.getState().project.files.includes(file)) throw new Error('it was changed meanwhile');
    const place = view.saveViewState();
    if (text !== file.text) updateFile(file.name, { text });
    view.restoreViewState(place);
    dismissNotice('format');
  } catch (error) {
    showNotice({ id: 'format', tone: 'error', text: `${file.name} was not formatted: ${messageOf(error)}` });
  }
}
