import { DiagnosticError, formatDiagnostic, type Diagnostic } from '../diagnostic.ts';
import { CC1 } from '../toolchain/clang-flags.ts';
import { scratchPath } from '../toolchain/layout.ts';
import type { ToolInputs } from '../toolchain/toolchain.ts';
import { readClangOutput } from './clang-output.ts';
import { StageFailure, type CompileContext } from './context.ts';
import { describeCrash } from './tool-crash.ts';

const OUTPUT = scratchPath('output');

export interface ToolOutput {
  readonly bytes: Uint8Array;
  readonly opened: readonly string[];
}

/** Runs clang or wasm-ld for the one file that it writes, and reports what it says. */
export async function runForOutput(
  context: CompileContext,
  args: readonly string[],
  inputs: ToolInputs,
): Promise<ToolOutput> {
  const command = [...args, '-o', OUTPUT];
  const result = await context.toolchain.run(command, inputs);
  const { text, diagnostics } = readClangOutput(result.messages, args[0] === 'wasm-ld' ? 'link' : 'compile');
  if (text !== '') context.report(text, diagnostics);
  if (result.crash !== undefined) fail(context, [await describeCrash(context, command, inputs, result.crash)]);
  const bytes = result.outputs.get(OUTPUT);
  if (!result.succeeded || !bytes) throw new StageFailure();
  return { bytes, opened: result.opened };
}

/** clang serves as `opt` and `llc` too. */
export async function compileIr(context: CompileContext, ir: string, flags: readonly string[]): Promise<Uint8Array> {
  const input = scratchPath('input.ll');
  const args = [...CC1, '-mllvm', '-disable-auto-upgrade-debug-info', ...flags, '-x', 'ir', input];
  return (await runForOutput(context, args, { scratch: { [input]: ir } })).bytes;
}

/** Lets a stage throw a `DiagnosticError`, and still report as stages do. */
export async function reportingFailures<T>(context: CompileContext, stage: () => Promise<T>): Promise<T> {
  try {
    return await stage();
  } catch (error) {
    if (error instanceof DiagnosticError) fail(context, error.diagnostics);
    throw error;
  }
}

export function fail(context: CompileContext, diagnostics: readonly Diagnostic[]): never {
  context.report(diagnostics.map(formatDiagnostic).join(''), diagnostics);
  throw new StageFailure();
}
