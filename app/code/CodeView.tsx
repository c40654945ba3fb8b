import { editor } from 'monaco-editor/editor';
import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import { createEditor } from '../editor/monaco.ts';

/** Highlighted text that can be searched and copied, but not changed. */
export function CodeView({ text, grammar }: { text: string; grammar: string }): ReactNode {
  const view = useRef<editor.IStandaloneCodeEditor>(null);
  const mount = useCallback((element: HTMLDivElement) => {
    const created = createEditor(element, {
      model: null,
      readOnly: true,
      domReadOnly: true,
      tabFocusMode: true,
      wordWrap: 'on',
      wrappingIndent: 'deepIndent',
      fontSize: 12,
      lineHeight: 19,
      ariaLabel: 'Generated code',
    });
    view.current = created;
    return () => created.dispose();
  }, []);

  useEffect(() => {
    const model = editor.createModel(text, grammar);
    view.current?.setModel(model);
    return () => model.dispose();
  }, [text, grammar]);

  return <div ref={mount} className="monaco-host" />;
}
