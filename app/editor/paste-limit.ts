import type { editor } from 'monaco-editor/editor';
import { mebibytes } from '../../engine/sizes.ts';
import { BUILD_LIMITS } from '../../engine/toolchain/limits.ts';
import { showNotice } from '../state/notices.ts';

/** Before Monaco sees it: the tab would stall over such a text, and again on every visit once it was saved. */
export function refuseHugePastes(element: HTMLElement, view: editor.IStandaloneCodeEditor): () => void {
  const onPaste = (event: ClipboardEvent): void => {
    const [model, selection] = [view.getModel(), view.getSelection()];
    const kept = model && selection ? model.getValueLength() - model.getValueLengthInRange(selection) : 0;
    const size = kept + (event.clipboardData?.getData('text/plain').length ?? 0);
    if (size <= BUILD_LIMITS.sourceBytes) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const limit = mebibytes(BUILD_LIMITS.sourceBytes);
    const text = `Nothing was pasted: the file would have ${mebibytes(size)}, and a source may have ${limit}.`;
    showNotice({ id: 'paste', tone: 'warning', text });
  };
  element.addEventListener('paste', onPaste, { capture: true });
  return () => element.removeEventListener('paste', onPaste, { capture: true });
}
