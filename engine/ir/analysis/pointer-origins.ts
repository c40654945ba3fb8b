import { entryOf, reversePostorder } from '../control-flow.ts';
import { Intrinsic, llvmIntrinsicName, WatchIntrinsic } from '../intrinsics.ts';
import type { Instruction, InstructionOf, IrFunction, Register, Value } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { bitWidth, storeSize, type Type } from '../types.ts';
import { signedValue } from '../values.ts';
import { bulkOperationOf, pointersPassedBy } from './accesses.ts';
import { AbstractMemory, type Footprint, type Origin, type Place } from './places.ts';

export type { Origin };
export type AddressSpace = 'arguments' | 'private' | 'local' | 'global';

export function spaceOf({ kind }: Origin): AddressSpace {
  if (kind === 'alloca') return 'private';
  return kind === 'arguments' || kind === 'local' ? kind : 'global';
}

const ORIGIN_OF_INTRINSIC = new Map<string, Origin>([
  [Intrinsic.localMemory, { kind: 'local' }],
  [Intrinsic.constants, { kind: 'constants' }],
  [Intrinsic.messages, { kind: 'messages' }],
  [WatchIntrinsic.markAddress, { kind: 'messages' }],
]);

/** A pointer with more places than this is probably walking an array, so its offset is given up. */
const MAX_EXACT_PLACES = 4;
const MAX_EXACT_COPY_BYTES = 4096;

/**
 * Where the pointers of a kernel, or of a library function that takes none, may point. An address can travel in a value
 * of any type, so every value is followed, through allocas too, without regard to the order of instructions.
 */
export class PointerOrigins {
  private readonly memory = new AbstractMemory();
  private readonly values = new Map<Register, Set<Place>>();

  constructor(fn: IrFunction) {
    const instructions = reversePostorder(entryOf(fn)).flatMap((block) => block.instructions);
    for (const parameter of fn.parameters) {
      if (parameter.type.kind === 'ptr') this.define(parameter, [this.memory.place({ kind: 'arguments' }, 0)]);
    }
    for (const alloca of instructions.filter(({ op }) => op === 'alloca').map(resultOf)) {
      this.define(alloca, [this.memory.place({ kind: 'alloca', alloca }, 0)]);
    }
    for (let known = -1; known < this.memory.factCount;) {
      known = this.memory.factCount;
      for (const instruction of instructions) {
        const places = this.run(instruction);
        if (instruction.result) this.define(instruction.result, places);
      }
      this.memory.escapeContents();
    }
  }

  /** Never empty. With `unknown` comes every origin whose address was stored in global or local memory. */
  originsOf(pointer: Value): Origin[] {
    const { unknown, escaped } = this.memory;
    const origins = this.placesOf(pointer).map(({ origin }) => origin);
    if (origins.length === 0 || origins.includes(unknown.origin)) origins.push(unknown.origin, ...escaped);
    return [...new Set(origins)];
  }

  spacesOf(pointer: Value): Set<AddressSpace> {
    return new Set(this.originsOf(pointer).map(spaceOf));
  }

  /** Bytes from the start of its one alloca, or of the argument block, when that is a constant. */
  offsetOf(pointer: Value): number | undefined {
    const places = this.placesOf(pointer);
    return places.length === 1 ? places[0]?.offset : undefined;
  }

  private placesOf(value: Value): Place[] {
    return value.kind === 'register' ? [...(this.values.get(value) ?? [])] : [];
  }

  private define(register: Register, places: readonly Place[]): void {
    if (places.length === 0) return;
    const set = this.values.get(register) ?? new Set();
    this.values.set(register, set);
    this.memory.add(set, isWords(register.type) ? places : this.memory.scrambled(places));
  }

  /** Applies the instruction to memory, and gives the places that its result may hold. */
  private run(instruction: Instruction): Place[] {
    const inputs = instruction.operands.flatMap((value) => this.placesOf(value));
    switch (instruction.op) {
      case 'icmp':
      case 'fcmp':
        return [];
      case 'ptradd':
        return this.offsetPlaces(operand(instruction, 0), operand(instruction, 1));
      case 'load':
        return this.read(operand(instruction, 0), resultOf(instruction).type);
      case 'store': {
        const value = operand(instruction, 0);
        this.write(operand(instruction, 1), value.type, this.placesOf(value));
        return [];
      }
      case 'atomicrmw':
      case 'cmpxchg': {
        const [pointer, { type }] = [operand(instruction, 0), operand(instruction, 1)];
        const old = this.read(pointer, type);
        const given = instruction.operands.slice(1).flatMap((value) => this.placesOf(value));
        this.write(pointer, type, this.memory.scrambled([...old, ...given]));
        return old;
      }
      case 'call':
        return this.runCall(instruction, inputs);
      case 'phi':
      case 'select':
      case 'freeze':
      case 'ptrtoint':
      case 'inttoptr':
        return inputs;
      default:
        return keepsWords(instruction)
          ? inputs.map((place) => this.memory.moved(place))
          : this.memory.scrambled(inputs);
    }
  }

  private offsetPlaces(base: Value, bytes: Value): Place[] {
    // As in LLVM, the base alone says what is pointed into, unless it is null.
    const places = this.placesOf(base.kind === 'constant' ? bytes : base);
    const isExact = bytes.kind === 'constant' && places.length <= MAX_EXACT_PLACES;
    return places.map((place) => this.memory.moved(place, isExact ? Number(signedValue(bytes)) : undefined));
  }

  private runCall(call: InstructionOf<'call'>, inputs: Place[]): Place[] {
    const origin = ORIGIN_OF_INTRINSIC.get(call.callee);
    if (origin) return [this.memory.place(origin)];
    if (call.callee === Intrinsic.subGroupShuffle) return this.placesOf(operand(call, 0));
    if (llvmIntrinsicName(call.callee) === 'ptrmask') return inputs.map((place) => this.memory.moved(place));
    if (bulkOperationOf(call)) {
      this.runBulk(call);
      return [];
    }
    const passed = pointersPassedBy(call).flatMap((pointer) => this.placesOf(pointer));
    this.memory.escape(passed);
    const mayLoad = passed.length > 0 || call.result?.type.kind === 'ptr';
    return this.memory.scrambled(mayLoad ? [...inputs, this.memory.unknown] : inputs);
  }

  private runBulk(call: Instruction): void {
    const [destination, source, length] = [operand(call, 0), operand(call, 1), operand(call, 2)];
    const copy = (size: number, offset?: number): void => {
      const footprint = { size, isWords: size === 4 };
      const at = (pointer: Value): Place[] => this.placesOf(pointer).map((place) => this.memory.moved(place, offset));
      const value =
        source.type.kind === 'ptr' ? at(source).flatMap((from) => this.memory.read(from, footprint)) : at(source);
      for (const to of at(destination)) this.memory.write(to, footprint, value);
    };
    const bytes = length.kind === 'constant' ? Number(length.bits) : Infinity;
    if (bytes > MAX_EXACT_COPY_BYTES) copy(1);
    else for (let offset = 0; offset < bytes; offset += 4) copy(Math.min(4, bytes - offset), offset);
  }

  private read(pointer: Value, type: Type): Place[] {
    return this.placesOf(pointer).flatMap((from) => this.memory.read(from, footprintOf(type)));
  }

  private write(pointer: Value, type: Type, value: readonly Place[]): void {
    for (const to of this.placesOf(pointer)) this.memory.write(to, footprintOf(type), value);
  }
}

function footprintOf(type: Type): Footprint {
  return { size: storeSize(type), isWords: isWords(type) };
}

function isWords(type: Type): boolean {
  if (type.kind === 'struct') return type.fields.every(isWords);
  return 'element' in type ? isWords(type.element) : bitWidth(type) % 32 === 0;
}

const WORD_KEEPING_OPS = new Set<Instruction['op']>([
  ...(['add', 'sub', 'and', 'or', 'xor', 'trunc', 'zext', 'sext', 'bitcast'] as const),
  ...(['extractvalue', 'insertvalue', 'extractelement', 'insertelement', 'shufflevector'] as const),
]);

/** Whether an address in a word of an operand stays in one word of the result. */
function keepsWords({ op, operands: [, amount] }: Instruction): boolean {
  const isShift = op === 'shl' || op === 'lshr' || op === 'ashr';
  return isShift ? amount?.kind === 'constant' && amount.bits % 32n === 0n : WORD_KEEPING_OPS.has(op);
}
