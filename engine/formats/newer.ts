import { type DiagnosticError, errorAt } from '../diagnostic.ts';

/** For a file that is whole, and that a later release wrote. */
export function newerFormat(fileName: string, evidence: string): DiagnosticError {
  return errorAt('newer-format', `${fileName} comes from a newer version of syclpad: ${evidence}. Update to use it`);
}
