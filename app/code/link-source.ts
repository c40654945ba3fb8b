import type { editor } from 'monaco-editor/editor';
import { activeFile, selectFile, useProject } from '../state/project.ts';
import { LinkedEditor } from './linked-editor.ts';
import { useLinks } from './links.ts';

/** Links the source editor to whatever generated code is shown. Gives the function that ends this. */
export function linkSource(view: editor.ICodeEditor): () => void {
  const openFile = (): string => activeFile(useProject.getState()).name;
  const showLines = (): void => {
    const file = openFile();
    const sources = useLinks.getState().maps.flatMap((map) => [...map.values()]);
    linked.show(new Map(sources.filter((source) => source.file === file).map((source) => [source.line, source])));
  };
  // This subscribes before the linked editor does, which then finds the right file open.
  const unsubscribe = useLinks.subscribe(({ maps, cursor }, before) => {
    if (maps !== before.maps) showLines();
    if (cursor && cursor !== before.cursor && cursor.file !== openFile()) selectFile(cursor.file);
  });
  const linked = new LinkedEditor(view, (line) => ({ file: openFile(), line }));
  const modelChanges = view.onDidChangeModel(showLines);
  showLines();
  return () => {
    unsubscribe();
    modelChanges.dispose();
    linked.dispose();
  };
}
