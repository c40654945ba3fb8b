import type { ByteReader } from '../../formats/bytes.ts';
import { instructionsOf, readSpirvHeader, readSpirvString } from '../../formats/spirv-module.ts';
import type { Part } from '../tree-builder.ts';
import { KernelList } from './kernels.ts';
import { suggestTarget } from './targets.ts';

const Op = { extension: 10, memoryModel: 14, entryPoint: 15, function: 54, functionEnd: 56 } as const;
const PHYSICAL_32 = 1;
const WHAT = 'an operand';

interface EntryPoint {
  readonly name: string;
  readonly id: number;
  readonly words: ByteReader;
}

export function describeSpirv(part: Part, module: ByteReader): void {
  const header = readSpirvHeader(module);
  const { version } = header.values;
  part.struct(header).learn({ summary: `version ${(version >> 16) & 0xff}.${(version >> 8) & 0xff}` });
  const entryPoints: EntryPoint[] = [];
  const functions = new Map<number, ByteReader>();
  part.attempt(() => {
    readInstructions(part, module, entryPoints, functions);
    const missing = entryPoints.find(({ id }) => !functions.has(id));
    if (missing) throw module.damaged(`the module ends without the function of ${missing.name}`);
  });
  const kernels = new KernelList(part, 'Kernels', 'The functions that OpEntryPoint offers to the host.');
  for (const { name, id, words } of entryPoints) {
    kernels
      .add(name, functions.get(id) ?? words)
      .field('OpEntryPoint', words, `%${id}`, 'Offers a function to the host, under a name.');
  }
}

/** Fills the lists as it goes, so that they hold what came before any damage. */
function readInstructions(
  part: Part,
  module: ByteReader,
  entryPoints: EntryPoint[],
  functions: Map<number, ByteReader>,
): void {
  let open: { id: number; start: number } | undefined;
  let hasMemoryModel = false;
  for (const { opcode, words } of instructionsOf(module)) {
    const secondOperand = (): number => words.part(8, WHAT).from(4, WHAT).integer(4, WHAT);
    if (opcode === Op.extension) {
      part.field('OpExtension', words, readSpirvString(words), 'An extension that the driver must have.');
    } else if (opcode === Op.memoryModel) {
      const is32Bit = words.integer(4, WHAT) === PHYSICAL_32;
      part.field('OpMemoryModel', words, is32Bit ? '32-bit' : '64-bit', 'The size of a pointer.');
      suggestTarget(part, { target: is32Bit ? 'spir' : 'spir64' });
      hasMemoryModel = true;
    } else if (opcode === Op.entryPoint) {
      part.survey.countPart();
      entryPoints.push({ id: secondOperand(), name: readSpirvString(words), words });
    } else if (opcode === Op.function) {
      part.survey.countPart();
      open = { id: secondOperand(), start: words.start - module.start };
    } else if (opcode === Op.functionEnd && open) {
      functions.set(open.id, module.partAt(open.start, module.position - open.start, 'a function'));
      open = undefined;
    }
  }
  if (open) throw module.damaged('the module ends inside a function');
  if (!hasMemoryModel) throw module.damaged('the module ends without an OpMemoryModel');
}
