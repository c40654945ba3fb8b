/** Monaco, with only the features and languages that the page uses. */
import { editor } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/common/services/editorWebWorkerMain?worker';
// The feature named `suggest` leaves out its own controller.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/cursorUndo/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/parameterHints/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordHighlighter/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/wgsl/register';
import { TEXT_SCALES, useTheme } from '../state/theme.ts';
import './cpp-language.ts';
import { EDITOR_THEMES } from './editor-themes.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

for (const [name, theme] of Object.entries(EDITOR_THEMES)) editor.defineTheme(name, theme);
useTheme.subscribe(({ theme }) => editor.setTheme(theme));

// Monaco measures its font once, which may be before the font has arrived.
document.fonts.addEventListener('loadingdone', () => editor.remeasureFonts());

export function createEditor(
  element: HTMLElement,
  options: editor.IStandaloneEditorConstructionOptions,
): editor.IStandaloneCodeEditor {
  const view = editor.create(element, {
    theme: useTheme.getState().theme,
    automaticLayout: true,
    fixedOverflowWidgets: true,
    fontFamily: getComputedStyle(element).getPropertyValue('--mono'),
    lineNumbersMinChars: 4,
    minimap: { enabled: false },
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    padding: { top: 12, bottom: 12 },
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
    renderLineHighlightOnlyWhenFocus: true,
    ...options,
    ...textOptions(options),
  });
  view.onDidDispose(useTheme.subscribe(() => view.updateOptions(textOptions(options))));
  return view;
}

/** Monaco measures in the window's pixels, so it stays out of its pane's zoom and takes a larger font instead. */
function textOptions({ fontSize = 13, lineHeight = 21 }: editor.IEditorOptions): editor.IEditorOptions {
  const scale = TEXT_SCALES[useTheme.getState().textSize];
  return { fontSize: fontSize * scale, lineHeight: Math.round(lineHeight * scale) };
}
