import type { Diagnostic } from '../diagnostic.ts';
import { OUT_OF_STACK } from '../toolchain/run-tool.ts';
import type { ToolInputs } from '../toolchain/toolchain.ts';
import { readClangOutput } from './clang-output.ts';
import type { CompileContext } from './context.ts';

/** Few enough for a browser's stack, and more than the libraries need. */
const SHALLOW_DEPTH = 128;

/** In a browser the stack ends before clang's own limits do. Under lower ones, clang can say where the recursion is. */
export async function describeCrash(
  { toolchain }: CompileContext,
  [tool = '', ...args]: readonly string[],
  inputs: ToolInputs,
  cause: string,
): Promise<Diagnostic> {
  const crash = { severity: 'error', kind: 'compiler-crash', message: `${tool} crashed: ${cause}` } as const;
  if (cause !== OUT_OF_STACK || !inputs.userFiles) return { ...crash, locations: [] };
  const limits = [`-ftemplate-depth=${SHALLOW_DEPTH}`, `-fconstexpr-depth=${SHALLOW_DEPTH}`];
  const { messages } = await toolchain.run([tool, ...args, ...limits], inputs);
  const recursion = readClangOutput(messages, 'compile').diagnostics.find(({ message, notes = [] }) =>
    [message, ...notes.map((note) => note.message)].some((text) => text.includes('exceeded maximum depth')),
  );
  const notes = [{ message: `templates or constexpr calls nest more than ${SHALLOW_DEPTH} deep here` }];
  return recursion ? { ...crash, locations: recursion.locations, notes } : { ...crash, locations: [] };
}
