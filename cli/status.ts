import { type Diagnostic, type DiagnosticError, errorAt } from '../engine/diagnostic.ts';

export const EXIT = { success: 0, failure: 1, wrongCall: 2 } as const;

/** The driver gives this kind to a flag that it refuses. */
const WRONG_CALL = 'command-line';

export function wrongCall(message: string): DiagnosticError {
  return errorAt(WRONG_CALL, message);
}

export function failureStatus(diagnostics: readonly Diagnostic[]): number {
  const isWrongCall = diagnostics.some(({ severity, kind }) => severity === 'error' && kind === WRONG_CALL);
  return isWrongCall ? EXIT.wrongCall : EXIT.failure;
}
