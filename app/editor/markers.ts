import { editor, MarkerSeverity, type IRange } from 'monaco-editor/editor';
import type { SourceLocation } from '../../engine/diagnostic.ts';
import { editorPlace } from '../project/locations.ts';
import type { ProblemsState } from '../state/problems.ts';
import type { FileModels } from './file-models.ts';

const SEVERITIES = { error: MarkerSeverity.Error, warning: MarkerSeverity.Warning, note: MarkerSeverity.Info };

/** Each owner's markers replace its earlier ones, and leave the other's where the edits have carried them. */
export function showMarkers(
  models: FileModels,
  owner: 'run' | 'typing',
  { diagnostics, sources }: ProblemsState,
): void {
  const find = (location: SourceLocation | undefined): { model: editor.ITextModel; range: IRange }[] => {
    const place = location && editorPlace(location, sources);
    const model = place && models.get(place.file);
    return model ? [{ model, range: tokenAt(model, place.line, place.column) }] : [];
  };

  const markers = diagnostics.flatMap(({ severity, message, locations, notes = [] }) => {
    const relatedInformation = notes.flatMap((note) =>
      find(note.location).map(({ model, range }) => ({ ...range, resource: model.uri, message: note.message })),
    );
    return locations.flatMap(find).map(({ model, range }) => ({
      model,
      marker: { ...range, severity: SEVERITIES[severity], message, relatedInformation },
    }));
  });

  for (const model of models.all()) {
    const own = markers.filter((entry) => entry.model === model).map(({ marker }) => marker);
    editor.setModelMarkers(model, owner, own);
  }
}

/** A diagnostic gives a point. Underline the rest of the word there, or else one character. */
function tokenAt(model: editor.ITextModel, line: number, column: number): IRange {
  const start = model.validatePosition({ lineNumber: line, column });
  const wordEnd = model.getWordAtPosition(start)?.endColumn ?? 0;
  return {
    startLineNumber: start.lineNumber,
    startColumn: start.column,
    endLineNumber: start.lineNumber,
    endColumn: Math.max(wordEnd, start.column + 1),
  };
}
