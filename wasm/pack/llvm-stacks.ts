/**
 * Lets clang's recursion move on to another of the engine's stacks (`engine/toolchain/llvm.ts`). Each recursive function
 * starts by comparing the stack pointer with a floor. Below it, an import makes the call in its place, through the table.
 */
import { present } from '../../engine/expect.ts';
import { type ByteReader, concatBytes, encodeText } from '../../engine/formats/bytes.ts';
import { ByteList } from './byte-list.ts';
import { type FunctionBody, Op, Section } from './llvm-code.ts';
import { recursiveFunctions } from './recursive-functions.ts';

const I32 = 0x7f;
const FUNCTION_TYPE = 0x60;
const NO_RESULT = 0x40;
/** Nearly every function of clang's takes a few `i32`s and gives at most one, so one import serves them all. */
const MOST_PARAMETERS = 12;
const ONE_BOUNDED_TABLE = Uint8Array.of(1, 0x70, 1);
/** One segment, which starts at slot 1. */
const ELEMENTS_HEADER = Uint8Array.of(1, 0, Op.constant, 1, Op.end);

export const STACK_POINTER = 0;
/** It follows upstream's two globals, and no stack pointer is below it until the engine raises it. */
export const STACK_FLOOR = 2;
const FLOOR_DEFINITION = Uint8Array.of(I32, 1, Op.constant, 0, Op.end);

export class StackSwitching {
  /** The new import takes this index, and moves the module's own functions up by one. */
  private readonly importIndex: number;

  constructor(private readonly section: (id: number) => ByteReader) {
    this.importIndex = section(Section.import).varint('the number of imports');
  }

  readonly renumber = (index: number): number => (index < this.importIndex ? index : index + 1);

  /** The contents of the sections that change, by their ids. */
  apply(bodies: readonly FunctionBody[]): Record<number, Uint8Array> {
    const { section } = this;
    const first = this.importIndex + 1;
    const types = listIn(section(Section.type), readParameterCount);
    const parameterCounts = listIn(section(Section.function), (reader) => types[reader.varint('a type')]);
    const checked = recursiveFunctions(
      new Map(bodies.map(({ callees }, index) => [first + index, callees])),
      (index) => parameterCounts[index - first] !== undefined,
    );
    const elements = listIn(section(Section.element).from(ELEMENTS_HEADER.length, 'the elements'), (reader) =>
      this.renumber(reader.varint('a function')),
    );
    const slots = new Map(checked.map((index) => [index, elements.push(index)]));

    const code = new ByteList();
    code.unsigned(bodies.length);
    for (const [index, { locals, instructions }] of bodies.entries()) {
      const slot = slots.get(first + index);
      const check = slot === undefined ? [] : [this.check(slot, present(parameterCounts[index]))];
      code.sized(concatBytes([locals, ...check, instructions]));
    }
    const tableSize = elements.length + 1;
    return {
      [Section.type]: withEntry(section(Section.type), switchType()),
      [Section.import]: withEntry(section(Section.import), switchImport(types.length)),
      [Section.table]: numbersAfter(ONE_BOUNDED_TABLE, [tableSize, tableSize]),
      [Section.global]: withEntry(section(Section.global), FLOOR_DEFINITION),
      [Section.element]: numbersAfter(ELEMENTS_HEADER, [elements.length, ...elements]),
      [Section.code]: code.bytes,
    };
  }

  private check(slot: number, parameters: number): Uint8Array {
    const code = new ByteList();
    code.append(Uint8Array.of(Op.global, STACK_POINTER, Op.global, STACK_FLOOR, Op.below, Op.if, NO_RESULT));
    code.push(Op.constant);
    code.signed(slot);
    for (let index = 0; index < MOST_PARAMETERS; index++)
      code.append(index < parameters ? Uint8Array.of(Op.local, index) : Uint8Array.of(Op.constant, 0));
    code.push(Op.call);
    code.unsigned(this.importIndex);
    // `return` drops the result of a function that has none.
    code.append(Uint8Array.of(Op.return, Op.end));
    return code.bytes;
  }
}

/** Undefined for a type that the import cannot stand in for. */
function readParameterCount(reader: ByteReader): number | undefined {
  reader.part(1, 'a type');
  const parameters = reader.part(reader.varint('the number of parameters'), 'the parameters').bytes;
  const results = reader.part(reader.varint('the number of results'), 'the results').bytes;
  const fits = parameters.length <= MOST_PARAMETERS && [...parameters, ...results].every((type) => type === I32);
  return fits ? parameters.length : undefined;
}

function switchType(): Uint8Array {
  return Uint8Array.of(FUNCTION_TYPE, 1 + MOST_PARAMETERS, ...new Uint8Array(1 + MOST_PARAMETERS).fill(I32), 1, I32);
}

function switchImport(type: number): Uint8Array {
  const names = new ByteList();
  for (const name of ['stacks', 'callOnNewStack']) names.sized(encodeText(name));
  return numbersAfter(names.bytes, [0, type]);
}

function listIn<Entry>(reader: ByteReader, read: (reader: ByteReader) => Entry): Entry[] {
  return Array.from({ length: reader.varint('the number of entries') }, () => read(reader));
}

function withEntry(reader: ByteReader, entry: Uint8Array): Uint8Array {
  const count = numbersAfter(new Uint8Array(), [reader.varint('the number of entries') + 1]);
  return concatBytes([count, reader.part(reader.remaining, 'the entries').bytes, entry]);
}

function numbersAfter(start: Uint8Array, numbers: readonly number[]): Uint8Array {
  const list = new ByteList();
  list.append(start);
  for (const number of numbers) list.unsigned(number);
  return list.bytes;
}
