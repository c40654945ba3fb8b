import type { ByteReader } from '../../formats/bytes.ts';
import {
  instructionsOf,
  type RawInstruction,
  readSpirvHeader,
  readSpirvString,
  type SpirvHeader,
} from '../../formats/spirv-module.ts';
import { ENUMERATIONS, EXTENDED_SETS, INSTRUCTIONS, MASKS } from './khronos-grammar.ts';
import type { Id } from './module-writer.ts';

export interface NumberType {
  readonly isFloat: boolean;
  readonly isSigned: boolean;
  readonly width: number;
}

export type Operand =
  | { readonly kind: 'string'; readonly text: string }
  | { readonly kind: 'literal'; readonly bits: bigint; readonly type: NumberType }
  | { readonly kind: 'enumerant'; readonly word: number; readonly name: string }
  /** `raw`: the grammar does not say what the word means. */
  | { readonly kind: 'type' | 'id' | 'number' | 'raw'; readonly word: number };

export interface DecodedInstruction {
  /** Without `Op`. Absent when the grammar lacks it: the operands are then all its words, raw. */
  readonly opcode?: string;
  readonly result?: Id;
  readonly operands: readonly Operand[];
  readonly offset: number;
}

export interface DecodedModule {
  readonly header: SpirvHeader['values'];
  readonly instructions: readonly DecodedInstruction[];
}

const SETS = new Map(Object.entries(EXTENDED_SETS));
const FLOAT: NumberType = { isFloat: true, isSigned: false, width: 32 };

/** Throws a `damaged-file` diagnostic, with the offset, where the words do not make instructions. */
export function decodeSpirv(module: ByteReader): DecodedModule {
  const header = readSpirvHeader(module).values;
  const decoder = new Decoder(header.bound);
  return { header, instructions: Array.from(instructionsOf(module), (raw) => decoder.decode(raw)) };
}

export function wordAt({ operands }: Pick<DecodedInstruction, 'operands'>, index: number): number {
  const operand = operands[index];
  return operand && 'word' in operand ? operand.word : 0;
}

export function textIn({ operands }: DecodedInstruction): string {
  return operands.find((operand) => operand.kind === 'string')?.text ?? '';
}

/** An instruction as it is read. An operand can say what follows it, so `expected` changes on the way. */
interface Reading {
  readonly words: ByteReader;
  readonly operands: Operand[];
  expected: string[];
}

class Decoder {
  /** For number types and for the values that have them. */
  private readonly numberTypes = new Map<Id, NumberType>();
  private readonly importedSets = new Map<Id, string>();

  constructor(private readonly bound: number) {}

  decode({ opcode: number, words }: RawInstruction): DecodedInstruction {
    const [opcode, ...expected] = INSTRUCTIONS[number]?.split(' ') ?? [];
    if (opcode === undefined) words.position = 0;
    const reading: Reading = { words, operands: [], expected };
    let result: Id | undefined;
    while (words.remaining > 0 || reading.expected.includes('result')) {
      const [kind = 'raw'] = reading.expected;
      if (!kind.endsWith('*')) reading.expected.shift();
      if (kind === 'result') result = this.id(words);
      else this.readOperand(reading, kind.replace('*', ''));
    }
    const instruction = { opcode, result, operands: reading.operands, offset: words.start };
    this.note(instruction);
    return instruction;
  }

  private readOperand(reading: Reading, kind: string): void {
    const { words, operands } = reading;
    const word = (): number => words.integer(4, 'an operand');
    switch (kind) {
      case 'type':
      case 'id':
        operands.push({ kind, word: this.id(words) });
        break;
      case 'number':
      case 'raw':
        operands.push({ kind, word: word() });
        break;
      case 'string':
        operands.push({ kind, text: readSpirvString(words) });
        break;
      case 'float':
      case 'literal': {
        // As wide as the type of the instruction, or of its first operand.
        const type = kind === 'float' ? FLOAT : this.numberTypes.get(wordAt(reading, 0));
        if (type)
          operands.push({
            kind: 'literal',
            type,
            bits: BigInt(word()) | (type.width > 32 ? BigInt(word()) << 32n : 0n),
          });
        else reading.expected = [];
        break;
      }
      case 'case':
        reading.expected.unshift('literal', 'id');
        break;
      case 'member':
        reading.expected.unshift('id', 'number');
        break;
      default:
        this.readNamed(reading, kind, word());
    }
  }

  /** An enumerant, a mask or an inner instruction. After one that is unknown, so are the words that follow. */
  private readNamed(reading: Reading, kind: string, word: number): void {
    const forms = this.formsOf(reading, kind, word).map((form) => form?.split(' '));
    if (!forms.every((form) => form !== undefined)) {
      reading.operands.push({ kind: 'raw', word });
      reading.expected = [];
      return;
    }
    reading.operands.push({ kind: 'enumerant', word, name: forms.map(([name]) => name).join('|') || 'None' });
    const following = forms.flatMap((form) => form.slice(1));
    if (kind === 'operation') reading.expected = following.filter((next) => next !== 'type' && next !== 'result');
    else reading.expected = kind === 'extended' ? following : [...following, ...reading.expected];
  }

  private formsOf(reading: Reading, kind: string, word: number): (string | undefined)[] {
    if (kind === 'operation') return [INSTRUCTIONS[word]];
    if (kind === 'extended') {
      const set = this.importedSets.get(wordAt(reading, 1)) ?? '';
      // Version 200 of the debug information, which DPC++ writes, keeps the numbers of version 100 and adds to them.
      const form = SETS.get(set.replace(/^(NonSemantic\.Shader\.DebugInfo)\.200$/, '$1.100'))?.[word];
      // Whatever a non-semantic instruction is, its operands are ids.
      return [set.startsWith('NonSemantic.') ? `${form?.split(' ')[0] ?? word} id*` : form];
    }
    const mask = MASKS[kind];
    if (!mask) return [ENUMERATIONS[kind]?.[word]];
    const bits = Array.from({ length: 32 - Math.clz32(word) }, (_, index) => 2 ** index).filter((bit) => word & bit);
    return bits.map((bit) => mask[bit]);
  }

  private id(words: ByteReader): Id {
    const id = words.integer(4, 'an id');
    if (id === 0 || id >= this.bound)
      throw words.damaged(`the id ${id} is not between 1 and ${this.bound - 1}`, words.position - 4);
    return id;
  }

  private note(instruction: DecodedInstruction): void {
    const { opcode, result, operands } = instruction;
    if (result === undefined) return;
    if (opcode === 'ExtInstImport') this.importedSets.set(result, textIn(instruction));
    const first = wordAt(instruction, 0);
    const declared = {
      isFloat: opcode === 'TypeFloat',
      isSigned: wordAt(instruction, 1) === 1,
      width: first,
    };
    const inherited = operands[0]?.kind === 'type' ? this.numberTypes.get(first) : undefined;
    // A float with a second operand is not IEEE's, and is best shown raw, like a number of more than two words.
    const isPlain = first <= 64 && (opcode === 'TypeInt' || (opcode === 'TypeFloat' && operands.length === 1));
    const type = isPlain ? declared : inherited;
    if (type) this.numberTypes.set(result, type);
  }
}
