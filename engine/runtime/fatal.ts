import { DiagnosticError, type SourceLocation } from '../diagnostic.ts';

/** Thrown from an import to end the program as a crash. The program cannot catch it. */
export class FatalError extends DiagnosticError {}

export function fatalAt(kind: string, message: string, location?: SourceLocation): FatalError {
  return new FatalError([{ severity: 'error', kind, message, locations: location ? [location] : [] }]);
}
