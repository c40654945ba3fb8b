import { join } from 'node:path';
import { FORMATS } from '../../engine/formats/signatures.ts';
import { codeOf, codeRequest } from '../../engine/inspect/code-request.ts';
import { checkFileSize } from '../../engine/inspect/limits.ts';
import {
  extractedBytes,
  extractedName,
  imageNodes,
  type ListedImage,
  listImages,
} from '../../engine/inspect/list-images.ts';
import { printHex, printTree } from '../../engine/inspect/print.ts';
import { descendants, type FileNode, type InspectedBytes } from '../../engine/inspect/tree.ts';
import { printableJson, printableLines } from '../../engine/printable.ts';
import { readInput, statusOf, writeOutput } from '../disk.ts';
import { parseStrictly } from '../options.ts';
import type { Report } from '../report.ts';
import { EXIT, wrongCall } from '../status.ts';
import { disassembleCode, inspectFile, withTools, type Tools } from '../tools.ts';

const LINES_A_WRITE = 4096;

export async function inspect(args: readonly string[], report: Report): Promise<number> {
  const { values, positionals } = parseStrictly({
    args: [...args],
    options: {
      json: { type: 'boolean' },
      all: { type: 'boolean' },
      hex: { type: 'boolean' },
      disassemble: { type: 'boolean' },
      extract: { type: 'string' },
      node: { type: 'string' },
    },
    allowPositionals: true,
  });
  const [path] = positionals;
  if (path === undefined || positionals.length > 1) throw wrongCall("'inspect' takes one file");
  if ([values.json, values.all, values.hex, values.disassemble].filter(Boolean).length > 1) {
    throw wrongCall("'inspect' takes one of --json, --all, --hex and --disassemble");
  }
  if (values.json && values.node !== undefined) throw wrongCall('--json lists the whole file, and takes no --node');
  checkFileSize(statusOf(path)?.size ?? 0, path);
  const file = await withTools((tools) => inspectFile(tools, readInput(path), path));
  const chosen = values.node === undefined ? undefined : findNode(file, values.node);
  const images = listImages(file);

  if (values.extract !== undefined) {
    const wanted = chosen ? [{ fileName: extractedName(file, chosen), code: extractedBytes(file, chosen) }] : images;
    for (const { fileName, code } of wanted) {
      if (code.length > 0) writeOutput(join(values.extract, fileName), code);
      else report.note('inspect', `${fileName} is not written: it would be empty`);
    }
  }
  if (values.json) await print([printableJson({ images: images.map(toJson) })]);
  else if (values.hex) await print(printHex(file, chosen ?? file.root));
  else if (values.disassemble)
    await withTools((tools) => printCode(tools, file, chosen ? [chosen] : imageNodes(file.root), report));
  else {
    await print(printTree(chosen ?? file.root, values.all ?? false));
    if (images.length === 0 && file.problems.length === 0) await print([`${path} holds no device images`]);
    if (file.linkRefusal !== undefined) report.note('link', file.linkRefusal);
  }
  report.say(
    ...file.problems.map(({ kind, message }) => ({ severity: 'error' as const, kind, message, locations: [] })),
  );
  return file.problems.length > 0 ? EXIT.failure : EXIT.success;
}

function findNode({ root }: InspectedBytes, number: string): FileNode {
  const nodes = descendants(root);
  const node = nodes.find(({ id }) => String(id) === number);
  if (!node) throw wrongCall(`--node takes a number from the tree, 0 to ${nodes.length - 1}, and not '${number}'`);
  return node;
}

function toJson({ target, architecture, format, code, kernels, object, node }: ListedImage): object {
  return { target, architecture, format, size: code.length, kernels, object, node: node.id };
}

async function printCode(
  tools: Tools,
  file: InspectedBytes,
  nodes: readonly FileNode[],
  report: Report,
): Promise<void> {
  if (nodes.length === 0) report.note('inspect', `${file.root.label} holds no device images`);
  for (const node of nodes) {
    const code = codeOf(file.root, node.id);
    if (!code) {
      report.note('inspect', `node ${node.id} holds no code that syclpad can disassemble`);
      continue;
    }
    const { lines, caveat } = await disassembleCode(tools, codeRequest(file, code));
    if (nodes.length > 1)
      await print([`==> node ${node.id}: ${node.builtFor?.target ?? ''}, ${FORMATS[code.content.format].title} <==`]);
    await print(lines.map(({ text }) => text));
    if (caveat !== undefined) report.note('inspect', caveat);
  }
}

/** In pieces, each awaited: the hex view of a large file does not fit in memory. */
async function print(lines: Iterable<string>): Promise<void> {
  let pending: string[] = [];
  const flush = (): Promise<Error | null | undefined> =>
    new Promise((resolve) => process.stdout.write(pending.join(''), resolve));
  for (const line of lines) {
    if (pending.push(`${printableLines(line)}\n`) < LINES_A_WRITE) continue;
    // The reader has closed the pipe.
    if (await flush()) return;
    pending = [];
  }
  await flush();
}
