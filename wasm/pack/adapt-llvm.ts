/**
 * Fits upstream's clang.wasm to its use here.
 *
 * - It loses what no build needs: the padding that its linker left in addresses and indices, and the words of its
 *   190,000 assertions. An assertion that fails still stops the tool.
 * - One instance can run many tools (`engine/toolchain/llvm.ts`): the stack pointer is exported, and malloc starts with
 *   all the memory that there is, not with what a new instance has.
 * - Its memory ends at 2 GiB, so that a macro that expands without end does not take the tab down.
 * - Its recursion can go on past the end of a browser's stack (`llvm-stacks.ts`).
 */
import { present } from '../../engine/expect.ts';
import { ByteReader, encodeText } from '../../engine/formats/bytes.ts';
import { readName, readSections, WASM_HEADER } from '../../engine/formats/wasm-sections.ts';
import { ByteList } from './byte-list.ts';
import { CodeRewriter, Section } from './llvm-code.ts';
import { STACK_FLOOR, STACK_POINTER, StackSwitching } from './llvm-stacks.ts';

const ONE_BOUNDED_MEMORY = Uint8Array.of(1, 1);
const MOST_PAGES = 1 << 15;
const Kind = { function: 0, table: 1, global: 3 } as const;
const ADDED_EXPORTS = [
  ['__stack_pointer', Kind.global, STACK_POINTER],
  ['stackFloor', Kind.global, STACK_FLOOR],
  ['functions', Kind.table, 0],
] as const;

export function adaptLlvm(module: Uint8Array): Uint8Array {
  const sections = readSections(new ByteReader(module, 'clang.wasm'));
  const section = (id: number): ByteReader =>
    present(sections.find((each) => each.id === id)).contents.from(0, 'a section');
  const pages = section(Section.memory).from(ONE_BOUNDED_MEMORY.length, 'the memory').varint('its pages');
  const stacks = new StackSwitching(section);
  const code = new CodeRewriter(pages << 16, stacks.renumber);
  const changed: Partial<Record<number, Uint8Array>> = {
    ...stacks.apply(code.functions(section(Section.code))),
    [Section.memory]: boundedMemory(pages),
    [Section.export]: moreExports(section(Section.export), stacks.renumber),
    [Section.data]: withoutTexts(section(Section.data), code),
  };
  const adapted = new ByteList();
  adapted.append(WASM_HEADER);
  for (const { id, contents } of sections) {
    adapted.push(id);
    adapted.sized(changed[id] ?? contents.bytes);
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

function moreExports(reader: ByteReader, renumber: (index: number) => number): Uint8Array {
  const upstream = Array.from({ length: reader.varint('the number of exports') }, () => {
    const [name, kind, index] = [readName(reader), reader.integer(1, 'its kind'), reader.varint('its index')];
    return [name, kind, kind === Kind.function ? renumber(index) : index] as const;
  });
  const exports = new ByteList();
  exports.unsigned(upstream.length + ADDED_EXPORTS.length);
  for (const [name, kind, index] of [...upstream, ...ADDED_EXPORTS]) {
    exports.sized(encodeText(name));
    exports.push(kind);
    exports.unsigned(index);
  }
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
