import { editor, KeyCode, KeyMod } from 'monaco-editor/editor';
import type { ReactNode } from 'react';
import { linkSource } from '../code/link-source.ts';
import { diagnoseWhileTyping, useLiveProblems } from '../state/live-problems.ts';
import { useProblems } from '../state/problems.ts';
import { activeFile, updateFile, useProject } from '../state/project.ts';
import { useTheme } from '../state/theme.ts';
import { useView } from '../state/view.ts';
import { onScreenChange, isNarrow } from '../ui/narrow-screen.ts';
import { provideAssistance } from './assistance.ts';
import { FileModels } from './file-models.ts';
import { formatShownFile } from './formatting.ts';
import { showMarkers } from './markers.ts';
import { createEditor } from './monaco.ts';
import { refuseHugePastes } from './paste-limit.ts';

const FIRST_LINES = 100;

/** Time to paint and colour it, and to fetch its fonts. */
const SETTLING_MS = 500;

let announceShown: () => void;
export const editorShown = new Promise<void>((resolve) => (announceShown = resolve));

export default function SourceEditor(): ReactNode {
  return <div ref={mountEditor} className="monaco-host" />;
}

/** Follows the stores directly: going through a render would let the text lag behind fast typing. */
function mountEditor(element: HTMLDivElement): () => void {
  const view = createEditor(element, {
    model: null,
    tabSize: 2,
    wordBasedSuggestions: 'off',
    // Suggestions arrive late, and must not take an Enter that was meant to end the line.
    acceptSuggestionOnEnter: 'smart',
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
    // Monaco colours in idle time, of which a starting compiler leaves none. This makes it do the first lines now.
    editor.colorizeModelLine(wanted, Math.min(wanted.getLineCount(), FIRST_LINES));
    view.restoreViewState(viewStates.get(wanted) ?? null);
  };
  const fitScreen = (): void => view.updateOptions(optionsForScreen());
  fitScreen();
  showProject();
  showMarkers(models, 'run', useProblems.getState());
  const providers = [
    ...provideAssistance(),
    view.addAction({
      id: 'format',
      label: 'Format',
      keybindings: [KeyMod.Shift | KeyMod.Alt | KeyCode.KeyF],
      contextMenuGroupId: '1_modification',
      run: formatShownFile,
    }),
  ];
  letEscapeFreeTab(view);
  setTimeout(announceShown, SETTLING_MS);

  const subscriptions = [
    useProject.subscribe(({ opening }, before) => {
      // Undo must not bring back another project's text.
      if (opening !== before.opening) models.update([]);
      showProject();
    }),
    useProblems.subscribe((problems) => showMarkers(models, 'run', problems)),
    useLiveProblems.subscribe((problems) => showMarkers(models, 'typing', problems)),
    diagnoseWhileTyping(),
    onScreenChange(fitScreen),
    useTheme.subscribe(fitScreen),
    linkSource(view),
    refuseHugePastes(element, view),
    useView.subscribe(({ revealed, formatRequest }, before) => {
      if (formatRequest !== before.formatRequest) void formatShownFile(view);
      if (!revealed || revealed === before.revealed) return;
      const position = { lineNumber: revealed.line, column: revealed.column };
      view.setPosition(position);
      view.revealPositionInCenterIfOutsideViewport(position);
      view.focus();
      // An editor that was hidden can take the focus only once it is back.
      requestAnimationFrame(() => view.focus());
    }),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    for (const provider of providers) provider.dispose();
    view.dispose();
    models.update([]);
  };
}

function optionsForScreen(): editor.IEditorOptions {
  const isWide = !isNarrow();
  const fitsLines = isWide && useTheme.getState().textSize === 'normal';
  return {
    wordWrap: fitsLines ? 'off' : 'on',
    wrappingIndent: 'indent',
    folding: isWide,
    lineNumbersMinChars: isWide ? 4 : 3,
  };
}

/** Tab indents, which would trap a keyboard user. Straight after Escape it moves the focus instead. */
function letEscapeFreeTab(view: editor.IStandaloneCodeEditor): void {
  view.onKeyDown(({ browserEvent: { key } }) => {
    if (key !== 'Tab' && key !== 'Shift') view.updateOptions({ tabFocusMode: key === 'Escape' });
  });
  view.onDidBlurEditorText(() => view.updateOptions({ tabFocusMode: false }));
}
