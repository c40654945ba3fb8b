import { DiagnosticError } from '../../diagnostic.ts';
import { splitCommandLine } from '../../driver/split-command.ts';
import { NotUnderstood } from './configuration.ts';

/** The words of a variable such as `CMAKE_CXX_FLAGS`, which CMake hands to a shell. */
export function splitFlags(text: string): string[] {
  try {
    // After a first word, nothing is taken for a prompt.
    return splitCommandLine(`compiler ${text}`)
      .slice(1)
      .filter((word) => word !== ';');
  } catch (error) {
    if (error instanceof DiagnosticError) throw new NotUnderstood(`'${text}', with its unclosed quote,`);
    throw error;
  }
}
