import type { SourceLocation } from '../../engine/diagnostic.ts';
import { variableAround } from '../../engine/trace/variable-name.ts';
import { editorPlace } from '../project/locations.ts';
import { useProblems } from '../state/problems.ts';

/** Names allocations after their variables, in the files as they were built. A loop may ask about one place often. */
export function variableFinder(): (location: SourceLocation) => string | undefined {
  const known = new Map<string, string | undefined>();
  return (location) => {
    const key = JSON.stringify(location);
    if (!known.has(key)) known.set(key, variableAt(location));
    return known.get(key);
  };
}

function variableAt(location: SourceLocation): string | undefined {
  const { sources } = useProblems.getState();
  const place = editorPlace(location, sources);
  const line = place && sources.find(({ name }) => name === place.file)?.text.split(/\r\n|\r|\n/)[place.line - 1];
  return place && line ? variableAround(line.slice(0, place.column - 1), line.slice(place.column - 1)) : undefined;
}
