/** The code in a file as lines, each tied to the bytes that it stands for. */
import type { PlacedLine } from '../codegen/listing.ts';
import { disassembleSpirv } from '../codegen/spirv/disassemble.ts';
import { DiagnosticError } from '../diagnostic.ts';
import { messageOf } from '../expect.ts';
import { ByteReader, decodeText } from '../formats/bytes.ts';
import { printable } from '../printable.ts';
import { mebibytes } from '../sizes.ts';
import { scratchPath } from '../toolchain/layout.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { CodeRequest } from './code-request.ts';
import { INSPECT_LIMITS, limitError } from './limits.ts';

export interface Disassembly {
  readonly lines: readonly PlacedLine[];
  /** Why this is less than a disassembly. */
  readonly caveat?: string;
}

/** Only bitcode needs the toolchain. Throws a DiagnosticError for code that is damaged or too large. */
export async function disassemble(request: CodeRequest, loadToolchain: () => Promise<Toolchain>): Promise<Disassembly> {
  const { lines, caveat } = await list(request, loadToolchain);
  // A string in the code must not start a line of its own, or move a terminal's cursor.
  return { lines: lines.map((line) => ({ ...line, text: line.text.replace(/[^\t]+/g, printable) })), caveat };
}

async function list(request: CodeRequest, loadToolchain: () => Promise<Toolchain>): Promise<Disassembly> {
  const { bytes, fileName, content } = request;
  if (bytes.length > INSPECT_LIMITS.disassembledBytes) {
    const most = mebibytes(INSPECT_LIMITS.disassembledBytes);
    throw limitError(`this code has ${mebibytes(bytes.length)}, and syclpad shows at most ${most}: extract it instead`);
  }
  const code = new ByteReader(bytes, fileName, content.span.start, content.span.space);
  switch (content.format) {
    case 'spirv':
      return { lines: disassembleSpirv(code) };
    case 'wasm':
      return { lines: await listWasm(code) };
    case 'llvm-bc':
      return listBitcode(request, loadToolchain);
    default:
      return { lines: listText(code) };
  }
}

function listText({ bytes, start }: ByteReader): PlacedLine[] {
  const lines: PlacedLine[] = [];
  for (let at = 0; at < bytes.length;) {
    const newline = bytes.indexOf(10, at);
    const end = newline < 0 ? bytes.length : newline;
    lines.push({ text: decodeText(bytes.subarray(at, end)).replace(/\r$/, ''), offset: start + at });
    at = end + 1;
  }
  return lines;
}

async function listWasm(code: ByteReader): Promise<PlacedLine[]> {
  const { disassembleWasm } = await import('../codegen/wasm/disassemble.ts');
  // The disassembler trusts its input, and the engine says where a module is wrong.
  try {
    await WebAssembly.compile(code.bytes.slice());
    return disassembleWasm(code.bytes).map((line) => ({ ...line, offset: code.start + line.offset }));
  } catch (error) {
    if (error instanceof DiagnosticError) throw error;
    throw code.damaged(
      `the WebAssembly cannot be read (${messageOf(error)})`,
      Number(/@\+(\d+)/.exec(messageOf(error))?.[1] ?? 0),
    );
  }
}

async function listBitcode(request: CodeRequest, loadToolchain: () => Promise<Toolchain>): Promise<Disassembly> {
  const { blocks, functions, content } = request;
  let text: Uint8Array;
  try {
    text = await bitcodeAsText(await loadToolchain(), request);
  } catch (error) {
    return {
      lines: blocks,
      caveat: `Only the bitcode's blocks are shown, since clang did not read it: ${printable(messageOf(error))}`,
    };
  }
  // Bitcode has no bytes of its own for an instruction, so each line stands for the block of its function.
  let [defined, offset] = [0, content.span.start];
  const lines = listText(new ByteReader(text, 'the IR')).map((line) => {
    if (line.text.startsWith('define ')) offset = functions[defined++] ?? content.span.start;
    const placed = { text: line.text, offset };
    if (line.text === '}') offset = content.span.start;
    return placed;
  });
  return { lines: lines.filter((line) => !line.text.startsWith('; ModuleID = ')) };
}

/** clang.wasm generates code for WebAssembly alone, but reads and prints the IR of any target. */
async function bitcodeAsText(toolchain: Toolchain, { bytes, content }: CodeRequest): Promise<Uint8Array> {
  const [input, output] = [scratchPath('input.bc'), scratchPath('output.ll')];
  const triple = content.triple ?? '';
  if (!/^\w[\w.-]*$/.test(triple)) throw new Error('it names no target');
  const flags = [
    '-triple',
    triple,
    '-fno-temp-file',
    '-emit-llvm',
    '-disable-llvm-passes',
    '-disable-llvm-verifier',
    '-w',
  ];
  const result = await toolchain.run(['clang', '-cc1', ...flags, '-x', 'ir', input, '-o', output], {
    scratch: { [input]: bytes },
  });
  const text = result.outputs.get(output);
  if (result.succeeded && text) return text;
  throw new Error(result.crash ?? result.messages.split('\n')[0]?.replace(/^.*error: /, ''));
}
