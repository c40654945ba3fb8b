import type { editor } from 'monaco-editor/editor';
import type { ReactNode } from 'react';
import { linkSource } from '../code/link-source.ts';
import { useProblems } from '../state/problems.ts';
import { activeFile, updateFile, useProject } from '../state/project.ts';
import { useView } from '../state/view.ts';
import { FileModels } from './file-models.ts';
import { showMarkers } from './markers.ts';
import { createEditor } from './monaco.ts';

export default function SourceEditor(): ReactNode {
  return <div ref={mountEditor} className="monaco-host" />;
}

/** Follows the stores directly: going through a render would let the text lag behind fast typing. */
function mountEditor(element: HTMLDivElement): () => void {
  const view = createEditor(element, {
    model: null,
    tabSize: 2,
    ariaLabel: 'Source code. Press Escape, then Tab, to leave the editor.',
  });
  const models = new FileModels((name, text) => updateFile(name, { text }));
  const viewStates = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>();

  const showProject = (): void => {
    const state = useProject.getState();
    models.update(state.project.files);
    const shown = view.getModel();
    const wanted = models.get(activeFile(state).name);
    if (!wanted || wanted === shown) return;
    if (shown) viewStates.set(shown, view.saveViewState());
    view.setModel(wanted);
    view.restoreViewState(viewStates.get(wanted) ?? null);
  };
  const showProblems = (): void => {
    const { diagnostics, sources } = useProblems.getState();
    showMarkers(models, diagnostics, sources);
  };
  showProject();
  showProblems();
  letEscapeFreeTab(view);

  const subscriptions = [
    useProject.subscribe(showProject),
    useProblems.subscribe(showProblems),
    linkSource(view),
    useView.subscribe(({ revealed }, before) => {
      if (!revealed || revealed === before.revealed) return;
      const position = { lineNumber: revealed.line, column: revealed.column };
      view.setPosition(position);
      view.revealPositionInCenterIfOutsideViewport(position);
      view.focus();
    }),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    view.dispose();
    models.update([]);
  };
}

/** Tab indents, which would trap a keyboard user. Straight after Escape it moves the focus instead. */
function letEscapeFreeTab(view: editor.IStandaloneCodeEditor): void {
  view.onKeyDown(({ browserEvent: { key } }) => {
    if (key !== 'Tab' && key !== 'Shift') view.updateOptions({ tabFocusMode: key === 'Escape' });
  });
  view.onDidBlurEditorText(() => view.updateOptions({ tabFocusMode: false }));
}
