import type { SourceLocation } from '../../engine/diagnostic.ts';
import { editorPlace } from '../project/locations.ts';
import { useProblems } from '../state/problems.ts';
import { revealInEditor } from '../state/view.ts';

export function revealSource(location: SourceLocation | undefined): void {
  const place = location && editorPlace(location, useProblems.getState().sources);
  if (place) revealInEditor(place);
}
