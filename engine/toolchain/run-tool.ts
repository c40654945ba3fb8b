import { File, OpenFile, WASI, wasi } from '@bjorn3/browser_wasi_shim';
import { DiagnosticError } from '../diagnostic.ts';
import { messageOf, present } from '../expect.ts';
import { decodeText } from '../formats/bytes.ts';
import type { SourceFiles } from './files.ts';
import type { Llvm, LlvmRun } from './llvm.ts';
import { OutputFile, RootDirectory } from './tool-files.ts';

export interface ToolResult {
  readonly succeeded: boolean;
  /** Standard output and error together. */
  readonly messages: string;
  /** Why the tool itself broke down, if it did. */
  readonly crash?: string;
  readonly outputs: ReadonlyMap<string, Uint8Array>;
  /** The absolute paths of the files that it read. */
  readonly opened: readonly string[];
}

type Files = Omit<SourceFiles, 'workingDirectory'>;

/** Runs one command of the LLVM multi-call binary. Few need more than one stack, so those are simply run again. */
export async function runTool(llvm: Llvm, args: readonly string[], files: Files): Promise<ToolResult> {
  const result = await attempt(llvm.run, args, files);
  if (result.crash !== OUT_OF_STACK || !llvm.runOnManyStacks) return result;
  const deeper = await attempt(llvm.runOnManyStacks, args, files);
  // That is how Firefox says that it has no more stacks.
  return deeper.crash === 'out of memory' ? result : deeper;
}

async function attempt(run: LlvmRun, args: readonly string[], files: Files): Promise<ToolResult> {
  const terminal = new OutputFile();
  const root = new RootDirectory(files);
  const system = new WASI(['llvm', ...args], [], [new OpenFile(new File([])), terminal, terminal, root], {
    debug: false,
  });
  const imports = { ...system.wasiImport, ...directImports(system, root) };

  let succeeded = false;
  let memory: WebAssembly.Memory | undefined;
  let crash: string | undefined;
  try {
    const status = await run(imports, (instance) => {
      memory = instance.exports.memory;
      system.initialize(instance);
    });
    succeeded = status === 0;
  } catch (error) {
    if (error instanceof DiagnosticError) throw error;
    crash = explainCrash(messageOf(error), decodeText(terminal.bytes), memory);
  }
  const outputs = new Map([...root.outputs].map(([path, file]) => [path, file.bytes.slice()]));
  return { succeeded, crash, outputs, messages: decodeText(terminal.bytes), opened: [...root.opened] };
}

export const OUT_OF_STACK = 'it ran out of stack, as very deeply nested code or templates make it';
/** The tool's stack comes first in its memory, and grows down. */
const END_OF_STACK_BYTES = 1 << 16;

function explainCrash(reason: string, messages: string, memory: WebAssembly.Memory | undefined): string {
  const isStackFull = memory && new Uint8Array(memory.buffer, 0, END_OF_STACK_BYTES).some(Boolean);
  if (/call stack|recursion/i.test(reason) || isStackFull) return OUT_OF_STACK;
  if (!messages.includes('LLVM ERROR: out of memory')) return reason;
  return 'it ran out of memory, as a macro or a template that expands without end makes it';
}

/** The calls that the shim does too slowly, too strictly, or by characters where it should count bytes. */
function directImports(system: WASI, root: RootDirectory): Record<string, (...args: number[]) => number> {
  let bytes = new Uint8Array();
  let words = new Uint32Array();
  const refreshViews = (): void => {
    // Growing the memory empties the old views.
    if (bytes.length > 0) return;
    bytes = new Uint8Array(system.inst.exports.memory.buffer);
    words = new Uint32Array(bytes.buffer);
  };
  const textAt = (start: number, length: number): string =>
    new TextDecoder().decode(bytes.subarray(start, start + length));

  return {
    fd_write(fd, vectors, count, written) {
      const file = system.fds[fd];
      if (!(file instanceof OutputFile)) return wasi.ERRNO_BADF;
      refreshViews();
      let total = 0;
      for (let at = vectors >>> 2, end = at + 2 * count; at < end; at += 2) {
        const length = present(words[at + 1]);
        file.append(bytes, present(words[at]), length);
        total += length;
      }
      words[written >>> 2] = total;
      return wasi.ERRNO_SUCCESS;
    },
    path_rename(_fd, from, fromLength, _toFd, to, toLength) {
      refreshViews();
      return root.rename(textAt(from, fromLength), textAt(to, toLength));
    },
    args_sizes_get(count, size) {
      refreshViews();
      words[count >>> 2] = system.args.length;
      words[size >>> 2] = new TextEncoder().encode(`${system.args.join(' ')} `).length;
      return wasi.ERRNO_SUCCESS;
    },
  };
}
