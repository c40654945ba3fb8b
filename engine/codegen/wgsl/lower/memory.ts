/** Turns every memory access into an operation on a 32-bit word of a known memory, and gives allocas addresses. */
import { pointerOf } from '../../../ir/analysis/accesses.ts';
import { PointerOrigins, type AddressSpace } from '../../../ir/analysis/pointer-origins.ts';
import type { Builder } from '../../../ir/builder.ts';
import { Intrinsic, PairIntrinsic } from '../../../ir/intrinsics.ts';
import type { Instruction, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { instructionsOf, isCallTo, operand, replaceUses, resultOf, rewriteInstructions } from '../../../ir/rewrite.ts';
import { bitWidth, I32, I64, PTR, roundUp, storeSize, VOID, type Type } from '../../../ir/types.ts';
import { constant, i32 } from '../../../ir/values.ts';
import { Window } from '../abi.ts';
import { accessCallee, type Memory, type WordOperation } from './operations.ts';
import { WordIndices } from './word-indices.ts';

/** What a shader's functions together ask of each memory. */
export interface MemoryNeeds {
  /** For each work-item. With no recursion, every alloca can have a place of its own. */
  privateBytes: number;
  /** WGSL's atomics work only on an array that is atomic throughout. */
  readonly atomic: Set<AddressSpace>;
  readonly written: Set<AddressSpace>;
  /** Where a pointer into `any` memory may lead. */
  readonly chosenAtRunTime: Set<AddressSpace>;
}

export function noMemoryNeeds(): MemoryNeeds {
  return { privateBytes: 0, atomic: new Set(), written: new Set(), chosenAtRunTime: new Set() };
}

/** A pointer parameter is the argument block, and is dropped. */
export function lowerMemory(fn: IrFunction, needs: MemoryNeeds): void {
  const memories = classifyAccesses(fn, needs);
  placeFixedPointers(fn, needs);
  const indices = new WordIndices(fn);
  const words = new Map<Instruction, Value>();
  for (const [access, memory] of memories) words.set(access, indices.indexOf(pointerOf(access), memory));
  indices.insert();
  rewriteInstructions(fn, (instruction, builder) => {
    if (instruction.op === 'fence') return 'drop';
    const [memory, index] = [memories.get(instruction), words.get(instruction)];
    return memory && index && lowerAccess(instruction, builder, memory, index);
  });
}

function classifyAccesses(fn: IrFunction, needs: MemoryNeeds): Map<Instruction, Memory> {
  const origins = new PointerOrigins(fn);
  const memories = new Map<Instruction, Memory>();
  for (const access of instructionsOf(fn)) {
    // WGSL has no fence. Atomic accesses come closest, since they go past the caches.
    if (access.op === 'fence') needs.atomic.add('global').add('local');
    if (access.op !== 'load' && access.op !== 'store' && access.op !== 'atomicrmw' && access.op !== 'cmpxchg') continue;
    const spaces = [...origins.spacesOf(pointerOf(access))];
    const sharesWord = access.op === 'store' && storeSize(operand(access, 0).type) < 4;
    const isAtomic = sharesWord || access.ordering !== undefined || ('volatile' in access && access.volatile);
    for (const space of spaces) {
      if (isAtomic) needs.atomic.add(space);
      if (access.op !== 'load') needs.written.add(space);
      if (spaces.length > 1) needs.chosenAtRunTime.add(space);
    }
    memories.set(access, spaces.length > 1 ? 'any' : (spaces[0] ?? 'global'));
  }
  return memories;
}

function placeFixedPointers(fn: IrFunction, needs: MemoryNeeds): void {
  const addresses = new Map<Register, Value>();
  const addressOf = (instruction: Instruction): number | undefined => {
    if (isCallTo(instruction, Intrinsic.localMemory)) return Window.local.address;
    if (instruction.op !== 'alloca') return undefined;
    const offset = roundUp(needs.privateBytes, Math.max(instruction.align, 4));
    needs.privateBytes = offset + roundUp(instruction.size, 4);
    return Window.private.address + offset;
  };
  for (const parameter of fn.parameters) {
    if (parameter.type === PTR) addresses.set(parameter, constant(PTR, Window.arguments.address));
  }
  fn.parameters = fn.parameters.filter((parameter) => !addresses.has(parameter));
  for (const block of fn.blocks) {
    block.instructions = block.instructions.filter((instruction) => {
      const address = addressOf(instruction);
      if (address !== undefined) addresses.set(resultOf(instruction), constant(PTR, address));
      return address === undefined;
    });
  }
  replaceUses(fn, addresses);
}

function lowerAccess(access: Instruction, builder: Builder, memory: Memory, index: Value): Value | 'drop' {
  const read = (operation: WordOperation, ...operands: Value[]): Value =>
    builder.call(accessCallee({ operation, memory }), I32, operands);
  const write = (operation: WordOperation, ...operands: Value[]): void =>
    builder.effect({ op: 'call', callee: accessCallee({ operation, memory }) }, operands);
  const nextIndex = (): Value => builder.binary('add', index, i32(1));
  const bitOffset = (): Value => {
    if ((access.op === 'load' || access.op === 'store') && access.align >= 4) return i32(0);
    const byte = builder.binary('and', builder.cast('ptrtoint', pointerOf(access), I32), i32(3));
    return builder.binary('shl', byte, i32(3));
  };

  if (access.op === 'store') {
    const value = operand(access, 0);
    if (value.type === I64) {
      write('store', index, builder.call(PairIntrinsic.low, I32, [value]));
      write('store', nextIndex(), builder.call(PairIntrinsic.high, I32, [value]));
    } else if (storeSize(value.type) < 4) {
      const shift = bitOffset();
      const mask = builder.binary('shl', i32(256 ** storeSize(value.type) - 1), shift);
      write('store_bits', index, mask, builder.binary('shl', toWord(builder, value), shift));
    } else {
      write('store', index, toWord(builder, value));
    }
    return 'drop';
  }

  const type = access.result?.type ?? VOID;
  if (access.op === 'load') {
    const word = read('load', index);
    if (type === I64) return builder.call(PairIntrinsic.make, I64, [word, read('load', nextIndex())]);
    return fromWord(builder, storeSize(type) < 4 ? builder.binary('lshr', word, bitOffset()) : word, type);
  }
  // Legalisation has left no other operation.
  const operation = access.op === 'atomicrmw' ? (access.operation as WordOperation) : 'cmpxchg';
  const operands = access.operands.slice(1).map((value) => toWord(builder, value));
  return fromWord(builder, read(operation, index, ...operands), type);
}

function toWord(builder: Builder, value: Value): Value {
  if (value.type === I32) return value;
  return builder.cast(value.type === PTR ? 'ptrtoint' : bitWidth(value.type) < 32 ? 'zext' : 'bitcast', value, I32);
}

function fromWord(builder: Builder, word: Value, type: Type): Value {
  if (type === I32) return word;
  return builder.cast(type === PTR ? 'inttoptr' : bitWidth(type) < 32 ? 'trunc' : 'bitcast', word, type);
}
