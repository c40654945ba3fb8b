import { SPIRV_MAGIC } from '../../formats/spirv-module.ts';
import { encodeText } from '../../formats/bytes.ts';
import { Enumerations, OPCODES, type Enumerant, type Opcode } from './grammar.ts';
import type { Value } from '../../ir/ir.ts';
import { bitWidth, I1, I32, I64, VOID, type Type } from '../../ir/types.ts';
import { i32 } from '../../ir/values.ts';

export type Id = number;
export type Storage = Enumerant<'StorageClass'>;

const [VERSION_1_0, VERSION_1_1] = [0x00010000, 0x00010100];

/** In the order that a module must have them. */
const SECTIONS = [
  'capabilities',
  'extensions',
  'imports',
  'model',
  'entries',
  'modes',
  'files',
  'names',
  'decorations',
  'types',
  'code',
] as const;
type Section = (typeof SECTIONS)[number];

const CAPABILITY_OF_WIDTH: Readonly<Record<number, Enumerant<'Capability'>>> = { 8: 'Int8', 16: 'Int16', 64: 'Int64' };

/** A module's words. Whatever may be declared only once is declared when it is first asked for. */
export class ModuleWriter {
  private readonly sections = new Map<Section, number[]>();
  private readonly declared = new Map<string, Id>();
  private readonly scalarTypes = new Map<Type, Id>();
  private readonly capabilities = new Set<Enumerant<'Capability'>>(['Addresses', 'Kernel']);
  private bound = 1;

  newId(): Id {
    return this.bound++;
  }

  emit(section: Section, opcode: Opcode, ...operands: number[]): void {
    const words = this.sections.get(section) ?? [];
    this.sections.set(section, words);
    words.push(((operands.length + 1) << 16) | OPCODES[opcode], ...operands);
  }

  require(capability: Enumerant<'Capability'>): void {
    this.capabilities.add(capability);
  }

  name(id: Id, name: string): Id {
    this.emit('names', 'Name', id, ...stringWords(name));
    return id;
  }

  decorate(id: Id, decoration: Enumerant<'Decoration'>, ...operands: number[]): void {
    this.emit('decorations', 'Decorate', id, Enumerations.Decoration[decoration], ...operands);
  }

  /** A pointer of the program is a 32-bit integer. */
  type(type: Type): Id {
    const id = this.scalarTypes.get(type) ?? this.declareScalarType(type);
    this.scalarTypes.set(type, id);
    return id;
  }

  declareType(opcode: Opcode, ...operands: number[]): Id {
    return this.once(`${opcode} ${operands.join()}`, (id) => this.emit('types', opcode, id, ...operands));
  }

  pointerType(storage: Storage, pointee: Id): Id {
    return this.declareType('TypePointer', Enumerations.StorageClass[storage], pointee);
  }

  /** Made of 64-bit words, which aligns it for any access. */
  blockType(bytes: number): Id {
    return this.declareType(
      'TypeStruct',
      this.declareType('TypeArray', this.type(I64), this.word(Math.ceil(bytes / 8))),
    );
  }

  /** An undefined value is zero. */
  constant(value: Value): Id {
    const [type, bits] = [this.type(value.type), value.kind === 'constant' ? value.bits : 0n];
    return this.once(`${type} ${bits}`, (id) => {
      if (value.type === I1) this.emit('types', bits ? 'ConstantTrue' : 'ConstantFalse', type, id);
      else this.emit('types', 'Constant', type, id, ...literalWords(bits, value.type));
    });
  }

  word(value: number): Id {
    return this.constant(i32(value));
  }

  functionNamed(symbol: string): Id {
    return this.once(`function ${symbol}`, (id) => this.name(id, symbol));
  }

  file(path: string): Id {
    return this.once(`file ${path}`, (id) => this.emit('files', 'String', id, ...stringWords(path)));
  }

  openClStd(): Id {
    return this.once('import', (id) => this.emit('imports', 'ExtInstImport', id, ...stringWords('OpenCL.std')));
  }

  builtIn(name: Enumerant<'BuiltIn'>, type: Id): Id {
    return this.once(name, (id) => {
      this.emit('types', 'Variable', this.pointerType('Input', type), id, Enumerations.StorageClass.Input);
      this.name(id, `__spirv_BuiltIn${name}`);
      this.decorate(id, 'BuiltIn', Enumerations.BuiltIn[name]);
      this.decorate(id, 'Constant');
    });
  }

  finish(): Uint8Array {
    for (const name of this.capabilities) this.emit('capabilities', 'Capability', Enumerations.Capability[name]);
    this.emit('model', 'MemoryModel', Enumerations.AddressingModel.Physical64, Enumerations.MemoryModel.OpenCL);
    if (this.capabilities.has('SubgroupShuffleINTEL'))
      this.emit('extensions', 'Extension', ...stringWords('SPV_INTEL_subgroups'));
    const version = this.capabilities.has('SubgroupDispatch') ? VERSION_1_1 : VERSION_1_0;
    const header = [SPIRV_MAGIC, version, 0, this.bound, 0];
    return new Uint8Array(
      new Uint32Array(header.concat(...SECTIONS.map((name) => this.sections.get(name) ?? []))).buffer,
    );
  }

  private declareScalarType(type: Type): Id {
    if (type === VOID || type === I1) return this.declareType(type === VOID ? 'TypeVoid' : 'TypeBool');
    if (type.kind === 'ptr') return this.type(I32);
    const bits = bitWidth(type);
    const capability = type.kind === 'float' ? bits === 64 && 'Float64' : CAPABILITY_OF_WIDTH[bits];
    if (capability) this.require(capability);
    return type.kind === 'float' ? this.declareType('TypeFloat', bits) : this.declareType('TypeInt', bits, 0);
  }

  private once(key: string, declare: (id: Id) => void): Id {
    const known = this.declared.get(key);
    if (known !== undefined) return known;
    const id = this.newId();
    this.declared.set(key, id);
    declare(id);
    return id;
  }
}

export function literalWords(bits: bigint, type: Type): number[] {
  const low = Number(BigInt.asUintN(32, bits));
  return bitWidth(type) === 64 ? [low, Number(bits >> 32n)] : [low];
}

/** With at least one zero byte at the end. */
export function stringWords(text: string): number[] {
  const bytes = encodeText(text);
  const words = new Uint32Array((bytes.length >> 2) + 1);
  new Uint8Array(words.buffer).set(bytes);
  return [...words];
}
