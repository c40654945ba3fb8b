import { editor, languages, Range } from 'monaco-editor/editor';
import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import { textOf, type Listing } from '../../engine/codegen/listing.ts';
import { createEditor } from '../editor/monaco.ts';
import type { ProjectFile } from '../../engine/project/project.ts';
import { GRAMMARS } from './grammars.ts';
import type { Language } from './languages.ts';
import { LinkedEditor } from './linked-editor.ts';
import { mapLines, offerLines } from './links.ts';

for (const [id, root] of Object.entries(GRAMMARS)) {
  languages.register({ id });
  languages.setMonarchTokensProvider(id, { tokenizer: { root } });
}

interface Props {
  readonly listing: Listing;
  readonly language: Language;
  /** The files that its lines are linked to. */
  readonly sources: readonly ProjectFile[];
  /** The index of a line to mark and to scroll to. */
  readonly markedLine?: number;
  /** Hears of the user's own moves of the cursor. */
  readonly onPickLine?: (index: number) => void;
}

/** Highlighted text that can be searched and copied, but not changed. */
export function CodeView({ listing, language: { grammar, wraps }, sources, markedLine, onPickLine }: Props): ReactNode {
  const mounted = useRef<{ view: editor.IStandaloneCodeEditor; linked: LinkedEditor }>(null);
  const mount = useCallback((element: HTMLDivElement) => {
    const view = createEditor(element, {
      model: null,
      readOnly: true,
      domReadOnly: true,
      tabFocusMode: true,
      folding: false,
      lineDecorationsWidth: 14,
      renderLineHighlight: 'none',
      guides: { indentation: false },
      wrappingIndent: 'deepIndent',
      fontSize: 12,
      lineHeight: 19,
      ariaLabel: 'Generated code',
    });
    const linked = new LinkedEditor(view);
    mounted.current = { view, linked };
    return () => {
      linked.dispose();
      view.dispose();
    };
  }, []);

  useEffect(() => {
    const model = editor.createModel(textOf(listing).trimEnd(), grammar);
    mounted.current?.view.updateOptions({ wordWrap: wraps ? 'on' : 'off' });
    mounted.current?.view.setModel(model);
    return () => model.dispose();
  }, [listing, grammar, wraps]);

  useEffect(() => {
    const lines = mapLines(listing, sources);
    mounted.current?.linked.show(lines);
    mounted.current?.linked.revealStart();
    return offerLines(lines);
  }, [listing, sources]);

  useEffect(() => {
    const view = mounted.current?.view;
    if (!view || markedLine === undefined) return undefined;
    const line = markedLine + 1;
    const options = { isWholeLine: true, className: 'line-lit', linesDecorationsClassName: 'line-lit-bar' };
    const mark = view.createDecorationsCollection([{ range: new Range(line, 1, line, 1), options }]);
    if (!view.hasTextFocus()) {
      view.setPosition({ lineNumber: line, column: 1 });
      view.revealLineNearTop(line, editor.ScrollType.Immediate);
    }
    return () => mark.clear();
  }, [listing, markedLine]);

  useEffect(() => {
    const view = mounted.current?.view;
    const subscription = view?.onDidChangeCursorPosition(({ position }) => {
      if (view.hasTextFocus()) onPickLine?.(position.lineNumber - 1);
    });
    return () => subscription?.dispose();
  }, [onPickLine]);

  return <div ref={mount} className="monaco-host" />;
}
