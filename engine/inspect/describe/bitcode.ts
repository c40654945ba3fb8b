/** Of LLVM bitcode: who wrote it, for what, its kernels and its blocks. Its instructions are left to clang. */
import { type BitRecord, type Block, itemsOf, readTopBlock } from '../../formats/bitstream.ts';
import { type ByteReader, decodeText, startsWith } from '../../formats/bytes.ts';
import { signatureOf } from '../../formats/signatures.ts';
import { layout, readStruct } from '../../formats/struct.ts';
import { BLOCKS, FUNCTION_BLOCK } from '../code-request.ts';
import type { Part } from '../tree-builder.ts';
import { describeContents } from './contents.ts';
import { KernelList } from './kernels.ts';
import { builtForTriple, suggestTarget } from './targets.ts';

const BlockId = { module: 8, function: 12, identification: 13, strings: 23 } as const;
const BLOCK_NAMES: Readonly<Record<number, string>> = {
  ...{
    0: 'Abbreviations',
    8: 'Module',
    9: 'Attribute lists',
    10: 'Attribute groups',
    11: 'Constants',
    12: FUNCTION_BLOCK,
  },
  ...{
    13: 'Identification',
    14: 'Function offsets',
    15: 'Metadata',
    17: 'Types',
    20: 'Summary',
    21: 'Operand bundle tags',
  },
  ...{ 22: 'Metadata kinds', 23: 'String table', 25: 'Symbol table', 26: 'Synchronisation scopes' },
};
const Code = { triple: 2, function: 8 } as const;
/** The module's records that are text, by their code. */
const TEXT_RECORDS: Readonly<Record<number, readonly [name: string, meaning: string]>> = {
  [Code.triple]: ['triple', 'What the module is compiled for.'],
  3: ['data layout', 'The sizes and alignments of types there.'],
  16: ['source file', 'What the module is compiled from.'],
};
const KERNEL_CONVENTIONS: Readonly<Record<number, string>> = {
  71: 'ptx_kernel',
  76: 'spir_kernel',
  91: 'amdgpu_kernel',
};
const MAGIC_BYTES = 4;

const WRAPPER = layout("the bitcode's wrapper", {
  magic: [4, 'Marks a wrapper around bitcode.', 'hex'],
  version: [4, 'Always 0.'],
  offset: [4, 'Where the bitcode is.'],
  size: [4, "The bitcode's size."],
  cpuType: [4, "Apple's number for the processor.", 'hex'],
});

interface Definition {
  readonly record: BitRecord;
  readonly body: ByteReader;
}

export function describeWrappedBitcode(part: Part, file: ByteReader): void {
  const wrapper = readStruct(file, WRAPPER);
  const bitcode = file.partAt(wrapper.values.offset, wrapper.values.size, 'the bitcode');
  if (signatureOf(bitcode.bytes) !== 'llvm-bc') throw bitcode.damaged('the wrapper does not hold bitcode');
  describeContents(part.struct(wrapper), bitcode);
}

export function describeBitcode(part: Part, file: ByteReader): void {
  const kernels = new KernelList(part, 'Kernels', 'The functions that the host can launch.');
  const blocks = part.add('part', BLOCKS, file, {
    about: 'Bitcode is a stream of nested blocks, each of which states its length.',
  });
  // A module's names are in the string table that follows it.
  let unnamed: Definition[][] | undefined;
  let hasModule = false;
  while (file.skipZeros() && file.remaining > MAGIC_BYTES) {
    // A partial link puts whole files one after another.
    if (signatureOf(file.bytes.subarray(file.position)) === 'llvm-bc') {
      part.field('magic', file.part(MAGIC_BYTES, 'the header'), 'BC 0xC0DE', 'Marks LLVM bitcode.');
    }
    const block = readTopBlock(file);
    const node = addBlock(blocks, block);
    if (block.id === BlockId.identification) {
      const producer = firstRecord(block);
      if (producer) part.field('producer', producer.bytes, textOf(producer), 'The compiler that wrote it.');
    } else if (block.id === BlockId.module) {
      (unnamed ??= []).push(readModule(part, node, block));
      hasModule = true;
    } else if (block.id === BlockId.strings) {
      const strings = firstRecord(block)?.blob;
      if (!strings) throw block.body.damaged('the string table has no strings');
      for (const definition of unnamed?.flat() ?? []) addIfKernel(kernels, definition, strings);
      unnamed = undefined;
    }
  }
  if (!hasModule || unnamed)
    throw file.damaged(`the bitcode ends without its ${hasModule ? 'string table' : 'module'}`);
  // The kernels read best before the blocks.
  part.children.sort((a, b) => Number(a === blocks) - Number(b === blocks));
}

function addBlock(parent: Part, { id, body }: Block): Part {
  return parent.add('part', BLOCK_NAMES[id] ?? `Block ${id}`, body);
}

/** The functions that it defines. Their bodies come in the order of their records. */
function readModule(part: Part, node: Part, module: Block): Definition[] {
  const records: BitRecord[] = [];
  const bodies: ByteReader[] = [];
  for (const item of itemsOf(module)) {
    part.survey.countBytes(item.kind === 'record' ? item.operands.length : 0);
    if (item.kind === 'block') {
      addBlock(node, item);
      if (item.id === BlockId.function) bodies.push(item.body);
    } else if (item.code === Code.function) {
      part.survey.countPart();
      const [, , , , isDeclaration] = item.operands;
      if (isDeclaration === 0) records.push(item);
    } else describeTextRecord(part, item);
  }
  return records.map((record, index) => {
    const body = bodies[index];
    if (!body) throw record.bytes.damaged('the module has no body for this function', 0);
    return { record, body };
  });
}

function describeTextRecord(part: Part, record: BitRecord): void {
  const [name, meaning] = TEXT_RECORDS[record.code] ?? [];
  if (name === undefined || meaning === undefined) return;
  const text = textOf(record);
  part.field(name, record.bytes, text, meaning);
  if (record.code !== Code.triple) return;
  suggestTarget(part, builtForTriple(text));
  part.learn({ content: part.facts.content && { ...part.facts.content, triple: text } });
}

/** Older releases mark NVPTX kernels in metadata, and native_cpu's have no mark, but all are named after a type. */
function addIfKernel(kernels: KernelList, { record, body }: Definition, strings: ByteReader): void {
  const [offset = 0, size = 0, , convention = 0] = record.operands;
  const nameBytes = strings.partAt(offset, size, "a function's name");
  const summary = KERNEL_CONVENTIONS[convention];
  if (summary === undefined && !startsWith(nameBytes.bytes, '_ZTS')) return;
  const name = decodeText(nameBytes.bytes);
  kernels
    .add(name, body, { summary })
    .field(
      'function record',
      record.bytes,
      summary ?? `calling convention ${convention}`,
      "Declares the function: its type, calling convention and name's place.",
    )
    .field('name', nameBytes, name, 'In the string table.');
}

function firstRecord(block: Block): BitRecord | undefined {
  const [first] = itemsOf(block);
  return first?.kind === 'record' ? first : undefined;
}

function textOf({ operands }: BitRecord): string {
  return decodeText(Uint8Array.from(operands));
}
