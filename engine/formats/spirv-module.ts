/** SPIR-V's outer shape: a header, then instructions that each state their length. */
import { type ByteReader, decodeText } from './bytes.ts';
import { layout, readStruct, type StructOf } from './struct.ts';

export const SPIRV_MAGIC = 0x07230203;

const HEADER = layout('the header', {
  magic: [4, 'Marks a SPIR-V module.', 'hex'],
  version: [4, 'The major and minor version, a byte each: 0x10400 is 1.4.', 'hex'],
  generator: [4, "The tool that wrote it, then its version. 0x6… is Khronos's translator from LLVM.", 'hex'],
  bound: [4, 'Every id is below this.'],
  schema: [4, 'Always 0.'],
});

export type SpirvHeader = StructOf<typeof HEADER>;

export interface RawInstruction {
  readonly opcode: number;
  /** The whole instruction, with its first word read. */
  readonly words: ByteReader;
}

export function readSpirvHeader(module: ByteReader): SpirvHeader {
  const header = readStruct(module, HEADER);
  if (header.values.magic !== SPIRV_MAGIC) throw module.damaged("it does not start with SPIR-V's magic number", 0);
  return header;
}

/** What follows the header. */
export function* instructionsOf(module: ByteReader): Generator<RawInstruction> {
  while (module.remaining > 0) {
    const first = module.integer(4, 'an instruction');
    module.position -= 4;
    if (first >>> 16 === 0) throw module.damaged('an instruction has a length of 0');
    const words = module.part(4 * (first >>> 16), 'an instruction');
    words.position = 4;
    yield { opcode: first & 0xffff, words };
  }
}

export function readSpirvString(words: ByteReader): string {
  const { bytes } = words.stringAt(words.position, 'a string');
  words.part(4 * ((bytes.length >> 2) + 1), 'a string');
  return decodeText(bytes);
}
