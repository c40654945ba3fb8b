import { ByteReader, decodeText } from '../../formats/bytes.ts';
import { Enumerations, HEADER_WORDS, INSTRUCTIONS, MAGIC, type Opcode, type OperandKind } from './grammar.ts';
import type { Id } from './module-writer.ts';

export interface NumberType {
  readonly isFloat: boolean;
  readonly isSigned: boolean;
  readonly width: number;
}

export type Operand =
  | { readonly kind: 'string'; readonly text: string }
  | { readonly kind: 'literal'; readonly bits: bigint; readonly type: NumberType }
  | { readonly kind: Exclude<OperandKind, 'string' | 'literal' | 'case' | 'result'>; readonly word: number };

export interface DecodedInstruction {
  /** Absent when the grammar lacks it: the operands are then all its words, as numbers. */
  readonly opcode?: Opcode;
  readonly result?: Id;
  readonly operands: readonly Operand[];
}

export interface DecodedModule {
  readonly header: {
    readonly version: number;
    readonly generator: number;
    readonly bound: number;
    readonly schema: number;
  };
  readonly instructions: readonly DecodedInstruction[];
}

const OPCODES = new Map(Object.entries(INSTRUCTIONS).map(([name, [code]]) => [code, name as Opcode]));

/** The decorations whose own operand is an enumerant. */
const NAMED_BY_DECORATION = ['BuiltIn', 'FuncParamAttr'] as const;

/** Throws a `damaged-file` diagnostic, with the offset, where the words do not make instructions. */
export function decodeSpirv(bytes: Uint8Array, fileName: string): DecodedModule {
  const file = new ByteReader(bytes, fileName);
  const start = file.part(4 * HEADER_WORDS, 'the header');
  const field = (): number => start.integer(4, 'the header');
  if (field() !== MAGIC) throw file.damaged("it does not start with SPIR-V's magic number", 0);
  const header = { version: field(), generator: field(), bound: field(), schema: field() };
  const decoder = new Decoder(header.bound);
  const instructions: DecodedInstruction[] = [];
  while (file.remaining > 0) {
    const first = file.partAt(file.position, 4, 'an instruction').integer(4, 'an instruction');
    if (first >>> 16 === 0) throw file.damaged('an instruction has a length of 0');
    instructions.push(decoder.decode(file.part(4 * (first >>> 16), 'an instruction')));
  }
  return { header, instructions };
}

export function wordAt({ operands }: DecodedInstruction, index: number): number {
  const operand = operands[index];
  return operand && 'word' in operand ? operand.word : 0;
}

export function textIn({ operands }: DecodedInstruction): string {
  return operands.find((operand) => operand.kind === 'string')?.text ?? '';
}

class Decoder {
  /** For number types and for the values that have them. */
  private readonly numberTypes = new Map<Id, NumberType>();

  constructor(private readonly bound: number) {}

  decode(words: ByteReader): DecodedInstruction {
    const first = words.integer(4, 'an instruction');
    const opcode = OPCODES.get(first & 0xffff);
    const operands: Operand[] = opcode ? [] : [{ kind: 'number', word: first }];
    const [, ...kinds] = opcode ? INSTRUCTIONS[opcode] : [0];
    const instruction = { opcode, operands, result: undefined as Id | undefined };
    for (let index = 0; words.remaining > 0 || index <= kinds.indexOf('result'); index++) {
      const kind = kinds[index] ?? kinds.at(-1) ?? 'number';
      if (kind === 'result') instruction.result = this.id(words);
      else operands.push(...this.operands(words, kind, instruction));
    }
    this.noteType(instruction);
    return instruction;
  }

  private operands(words: ByteReader, kind: Exclude<OperandKind, 'result'>, soFar: DecodedInstruction): Operand[] {
    switch (kind) {
      case 'type':
      case 'id':
        return [{ kind, word: this.id(words) }];
      case 'string':
        return [{ kind, text: readString(words) }];
      case 'literal':
        return [this.literal(words, wordAt(soFar, 0))];
      case 'case':
        return [this.literal(words, wordAt(soFar, 0)), { kind: 'id', word: this.id(words) }];
      default: {
        const decoration = soFar.opcode === 'Decorate' && soFar.operands.length === 2 ? wordAt(soFar, 1) : undefined;
        const named = NAMED_BY_DECORATION.find((name) => Enumerations.Decoration[name] === decoration);
        return [{ kind: named ?? kind, word: words.integer(4, 'an operand') }];
      }
    }
  }

  private id(words: ByteReader): Id {
    const id = words.integer(4, 'an id');
    if (id === 0 || id >= this.bound)
      throw words.damaged(`the id ${id} is not between 1 and ${this.bound - 1}`, words.position - 4);
    return id;
  }

  private literal(words: ByteReader, typed: Id): Operand {
    const type = this.numberTypes.get(typed);
    if (!type) throw words.damaged('a literal has no number type');
    const word = (): bigint => BigInt(words.integer(4, 'a literal'));
    return { kind: 'literal', type, bits: word() | (type.width > 32 ? word() << 32n : 0n) };
  }

  private noteType(instruction: DecodedInstruction): void {
    const { opcode, result, operands } = instruction;
    const first = wordAt(instruction, 0);
    const declared = {
      isFloat: opcode === 'TypeFloat',
      isSigned: wordAt(instruction, 1) === 1,
      width: Math.min(first, 64),
    };
    const inherited = operands[0]?.kind === 'type' ? this.numberTypes.get(first) : undefined;
    const type = opcode === 'TypeInt' || opcode === 'TypeFloat' ? declared : inherited;
    if (type && result !== undefined) this.numberTypes.set(result, type);
  }
}

function readString(words: ByteReader): string {
  const length = words.bytes.indexOf(0, words.position) - words.position;
  if (length < 0) throw words.damaged('a string has no end');
  return decodeText(words.part(4 * ((length >> 2) + 1), 'a string').bytes.subarray(0, length));
}
