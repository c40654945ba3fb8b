import type { editor } from 'monaco-editor/editor';
import type { Theme } from '../state/theme.ts';

/** Monaco takes literal colours. The background, text and line colours repeat those of `ui/base.css`. */
const LIGHT = {
  background: '#ffffff',
  text: '#1d2230',
  line: '#f6f7f9',
  guide: '#e1e4ea',
  comment: '#687083',
  keyword: '#4655d4',
  string: '#17753c',
  number: '#a84a08',
  directive: '#9239b3',
  type: '#0b7285',
};

const DARK: typeof LIGHT = {
  background: '#15171e',
  text: '#dfe2ea',
  line: '#1c1f28',
  guide: '#2a2e3b',
  comment: '#868ea3',
  keyword: '#9aa5ff',
  string: '#86d6a3',
  number: '#f0b074',
  directive: '#d9a0f0',
  type: '#6fd0e0',
};

function themeOf(base: editor.BuiltinTheme, palette: typeof LIGHT): editor.IStandaloneThemeData {
  const tokens = {
    '': palette.text,
    comment: palette.comment,
    keyword: palette.keyword,
    'keyword.directive': palette.directive,
    annotation: palette.directive,
    string: palette.string,
    number: palette.number,
    'number.hex': palette.number,
    type: palette.type,
    'variable.predefined': palette.type,
    delimiter: palette.text,
  };
  return {
    base,
    inherit: true,
    rules: Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': palette.background,
      'editor.foreground': palette.text,
      'editor.lineHighlightBackground': palette.line,
      'editor.lineHighlightBorder': palette.line,
      'editorWidget.background': palette.line,
      'editorWidget.foreground': palette.text,
      'editorWidget.border': palette.guide,
      'editorSuggestWidget.selectedBackground': palette.guide,
      'editorSuggestWidget.selectedForeground': palette.text,
      'editorSuggestWidget.selectedIconForeground': palette.text,
      'editorSuggestWidget.highlightForeground': palette.keyword,
      'editorSuggestWidget.focusHighlightForeground': palette.keyword,
      'editorHoverWidget.highlightForeground': palette.keyword,
      'editorIndentGuide.background1': palette.guide,
      'editorLineNumber.foreground': palette.comment,
      'editorLineNumber.dimmedForeground': palette.comment,
      'scrollbarSlider.background': `${palette.comment}40`,
      'editorLineNumber.activeForeground': palette.text,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, palette.text])),
    },
  };
}

export const EDITOR_THEMES: Record<Theme, editor.IStandaloneThemeData> = {
  light: themeOf('vs', LIGHT),
  dark: themeOf('vs-dark', DARK),
};
