import type { Diagnostic, DiagnosticNote } from '../../diagnostic.ts';
import { type Defect, DEFECTS } from '../../releases.ts';

export function defectNote(defect: Defect): DiagnosticNote {
  const { thread, summary } = DEFECTS[defect];
  return {
    message: `this is the modelled defect '${defect}' (intel/llvm#${thread}). ${summary} Remove it with --fix ${defect}, or its switch in the page's Toolchain settings.`,
  };
}

/** `message` is what DPC++ prints, and `explanations` say why. */
export function defectError(defect: Defect, message: string, ...explanations: string[]): Diagnostic {
  const notes = [...explanations.map((explanation) => ({ message: explanation })), defectNote(defect)];
  return { severity: 'error', kind: 'defect', message, locations: [], notes };
}
