import { errorAt, type SourceLocation } from '../../diagnostic.ts';
import { ByteReader } from '../../formats/bytes.ts';
import type { PlacedLine } from '../listing.ts';
import { decodeSpirv, textIn, wordAt, type DecodedInstruction, type DecodedModule } from './decode.ts';
import type { Id } from './module-writer.ts';
import { operandText } from './operand-text.ts';

const OPCODE_COLUMN = 15;
/** A type's name is made of its parts' names, so in a hostile module it could double with each instruction. */
const LONGEST_NAME = 2000;
const MOST_CHARACTERS = 1 << 27;

const LAST_OF_A_LINE: readonly (string | undefined)[] = [
  'Branch',
  'BranchConditional',
  'Switch',
  'Return',
  'ReturnValue',
  'Unreachable',
];

const GENERATORS: Readonly<Record<number, string>> = {
  0: 'Khronos',
  6: 'Khronos LLVM/SPIR-V Translator',
  7: 'Khronos SPIR-V Tools Assembler',
  17: 'Khronos SPIR-V Tools Linker',
  43: 'LLVM LLVM SPIR-V Backend',
};
const INTEGER_NAMES: Readonly<Record<number, string>> = { 8: 'char', 16: 'short', 32: 'int', 64: 'long' };
const FLOAT_NAMES: Readonly<Record<number, string>> = { 16: 'half', 32: 'float', 64: 'double' };

/**
 * The text that `spirv-dis` prints. What Khronos's grammar lacks appears as raw words, in the assembler's `!` form.
 * Damaged input throws a `DiagnosticError` that gives the offset.
 */
export function disassembleSpirv(module: Uint8Array | ByteReader): PlacedLine[] {
  const reader = module instanceof ByteReader ? module : new ByteReader(module, 'the SPIR-V module');
  const { header, instructions } = decodeSpirv(reader);
  const names = friendlyNames(instructions);
  const nameOf = (id: Id): string => `%${names.get(id) ?? id}`;
  const files = new Map<Id | undefined, string>();
  const lines: PlacedLine[] = headerLines(header).map((text) => ({ text: `; ${text}`, offset: reader.start }));
  let characters = 0;
  let location: SourceLocation | undefined;
  for (const instruction of instructions) {
    const { opcode, result } = instruction;
    if (opcode === 'String') files.set(result, textIn(instruction));
    if (opcode === 'Line' || opcode === 'NoLine') {
      const file = files.get(wordAt(instruction, 0));
      location =
        file === undefined ? undefined : { file, line: wordAt(instruction, 1), column: wordAt(instruction, 2) };
    }
    const text = instructionText(instruction, nameOf);
    characters += text.length;
    if (characters > MOST_CHARACTERS) throw errorAt('limit', `the text of ${reader.fileName} is too long to show`);
    lines.push({ text, location, offset: instruction.offset });
    if (LAST_OF_A_LINE.includes(opcode)) location = undefined;
  }
  return lines;
}

function headerLines({ version, generator, bound, schema }: DecodedModule['header']): string[] {
  return [
    'SPIR-V',
    `Version: ${(version >> 16) & 0xff}.${(version >> 8) & 0xff}`,
    `Generator: ${GENERATORS[generator >>> 16] ?? `Unknown(${generator >>> 16})`}; ${generator & 0xffff}`,
    `Bound: ${bound}`,
    `Schema: ${schema}`,
  ];
}

function instructionText(instruction: DecodedInstruction, nameOf: (id: Id) => string): string {
  const { opcode, result, operands } = instruction;
  const texts = operands.map((operand) => operandText(operand, nameOf));
  const words = opcode ? [`Op${opcode}`, ...texts] : [...texts, `; unknown opcode ${wordAt(instruction, 0) & 0xffff}`];
  return (result === undefined ? '' : `${nameOf(result)} = `).padStart(OPCODE_COLUMN) + words.join(' ');
}

/** Each id keeps the first name that it is given, and no two have the same. */
function friendlyNames(instructions: readonly DecodedInstruction[]): Map<Id, string> {
  const names = new Map<Id, string>();
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  for (const instruction of instructions) {
    const id = instruction.opcode === 'Name' ? wordAt(instruction, 0) : instruction.result;
    const suggestion = suggestedName(instruction, (other) => names.get(other) ?? String(other));
    if (id === undefined || suggestion === undefined || names.has(id)) continue;
    const stem = suggestion.slice(0, LONGEST_NAME).replace(/\W/g, '_') || '_';
    let name = stem;
    while (taken.has(name)) {
      const repeat = repeats.get(stem) ?? 0;
      repeats.set(stem, repeat + 1);
      name = `${stem}_${repeat}`;
    }
    taken.add(name);
    names.set(id, name);
  }
  return names;
}

function suggestedName(instruction: DecodedInstruction, nameOf: (id: Id) => string): string | undefined {
  const parts = (): string => instruction.operands.map((operand) => operandText(operand, nameOf)).join('_');
  const [first, second] = [wordAt(instruction, 0), wordAt(instruction, 1)];
  switch (instruction.opcode) {
    case 'Name':
      return textIn(instruction);
    case 'TypeVoid':
      return 'void';
    case 'TypeBool':
      return 'bool';
    case 'TypeInt':
      return `${second ? '' : 'u'}${INTEGER_NAMES[first] ?? `i${first}`}`;
    case 'TypeFloat':
      return FLOAT_NAMES[first];
    case 'TypeVector':
      return `v${second}${nameOf(first)}`;
    case 'TypeArray':
      return `_arr_${parts()}`;
    case 'TypePointer':
      return `_ptr_${parts()}`;
    case 'TypeStruct':
      return `_struct_${instruction.result ?? ''}`;
    case 'TypeOpaque':
      return `Opaque_${textIn(instruction)}`;
    case 'TypeEvent':
      return 'Event';
    case 'ConstantTrue':
      return 'true';
    case 'ConstantFalse':
      return 'false';
    case 'Constant':
      return parts().replaceAll('-', 'n');
    default:
      return undefined;
  }
}
