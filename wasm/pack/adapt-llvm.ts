/**
 * Fits upstream's clang.wasm to its use here.
 *
 * - It loses what no build needs: the padding that its linker left in addresses and indices, and the words of its
 *   190,000 assertions. An assertion that fails still stops the tool.
 * - One instance can run many tools (`engine/toolchain/llvm.ts`): the stack pointer is exported, and malloc starts with
 *   all the memory that there is, not with what a new instance has.
 * - Its memory ends at 2 GiB, so that a macro that expands without end does not take the tab down.
 */
import { present } from '../../engine/expect.ts';
import { ByteReader, encodeText } from '../../engine/formats/bytes.ts';
import { readSections, WASM_HEADER } from '../../engine/formats/wasm-sections.ts';
import { ByteList } from './byte-list.ts';
import { CodeRewriter } from './llvm-code.ts';

const Section = { memory: 5, export: 7, code: 10, data: 11 } as const;
const ONE_BOUNDED_MEMORY = Uint8Array.of(1, 1);
const MOST_PAGES = 1 << 15;
const FIRST_GLOBAL = Uint8Array.of(3, 0);

export function adaptLlvm(module: Uint8Array): Uint8Array {
  const sections = readSections(new ByteReader(module, 'clang.wasm'));
  const memory = present(sections.find(({ id }) => id === Section.memory)).contents;
  const pages = memory.from(ONE_BOUNDED_MEMORY.length, 'the memory').varint('its pages');
  const code = new CodeRewriter(pages << 16);
  const adapted = new ByteList();
  adapted.append(WASM_HEADER);
  for (const { id, contents } of sections) {
    adapted.push(id);
    if (id === Section.memory) adapted.sized(boundedMemory(pages));
    else if (id === Section.export) adapted.sized(withStackPointer(contents));
    else if (id === Section.code) adapted.sized(code.section(contents));
    else adapted.sized(id === Section.data ? withoutTexts(contents, code) : contents.bytes);
  }
  return adapted.bytes;
}

function boundedMemory(pages: number): Uint8Array {
  const section = new ByteList();
  section.append(ONE_BOUNDED_MEMORY);
  section.unsigned(pages);
  section.unsigned(MOST_PAGES);
  return section.bytes;
}

function withStackPointer(reader: ByteReader): Uint8Array {
  const exports = new ByteList();
  exports.unsigned(reader.varint('the number of exports') + 1);
  exports.append(reader.part(reader.remaining, 'the exports').bytes);
  exports.sized(encodeText('__stack_pointer'));
  exports.append(FIRST_GLOBAL);
  return exports.bytes;
}

/** Zeroes each string that only assertions point into. The linker lets strings share their ends. */
function withoutTexts({ bytes }: ByteReader, { used, assertionTexts }: CodeRewriter): Uint8Array {
  const data = Buffer.from(bytes);
  for (let at = 0; at + 4 <= data.length; at++)
    if (data.readUInt32LE(at) < used.length) used[data.readUInt32LE(at)] = 1;

  const reader = new ByteReader(data, "clang.wasm's data");
  for (let segments = reader.varint('the number of segments'); segments > 0; segments--) {
    // Flags, and the address as a constant expression.
    const [, , base = 0, , size = 0] = Array.from({ length: 5 }, () => reader.varint("a segment's header"));
    const segment = reader.part(size, 'a segment').bytes;
    for (const address of assertionTexts) {
      const offset = address - base;
      if (!segment[offset]) continue;
      const [start, end] = [segment.lastIndexOf(0, offset) + 1, segment.indexOf(0, offset)];
      if (!used.subarray(base + start, base + end + 1).includes(1)) segment.fill(0, offset, end);
    }
  }
  return data;
}
