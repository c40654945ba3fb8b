import { present } from '../../expect.ts';
import type { IrFunction } from '../ir.ts';
import { operand, resultOf } from '../rewrite.ts';
import { bitWidth, intType, roundUp, storeSize, type Type } from '../types.ts';
import { lowerInstructions } from './emitter.ts';
import { reemit } from './retype.ts';

/** What is known of an address at this distance from one with the given alignment. */
export function alignmentAt(align: number, offset: number): number {
  return offset === 0 ? align : Math.min(align, offset & -offset);
}

/** Covers the bytes with naturally aligned integers, as few as possible, of at most `largest` bytes. */
export function alignedPieces(bytes: number, align: number, largest: number): { offset: number; type: Type }[] {
  const pieces = [];
  let size = Math.min(align, largest);
  for (let offset = 0; offset < bytes; offset += size) {
    while (offset + size > bytes) size /= 2;
    pieces.push({ offset, type: intType(8 * size) });
  }
  return pieces;
}

/** Leaves only naturally aligned loads and stores of 1, 2, 4 or 8 bytes, and allocas made of whole words. */
export function splitAccesses(fn: IrFunction): void {
  lowerInstructions(fn, (instruction, emit) => {
    if (instruction.op === 'alloca') {
      instruction.size = roundUp(Math.max(instruction.size, 1), 4);
      instruction.align = Math.max(instruction.align, 4);
    }
    if (instruction.op !== 'load' && instruction.op !== 'store') return undefined;
    const { type } = instruction.op === 'load' ? resultOf(instruction) : operand(instruction, 0);
    const pieces = alignedPieces(storeSize(type), instruction.align, 8);
    if (pieces.length === 1 && bitWidth(type) % 8 === 0) return undefined;
    if (instruction.ordering) throw emit.unsupported('an atomic access that is misaligned or wider than 64 bits');

    const whole = intType(8 * storeSize(type));
    if (instruction.op === 'store') {
      const bits = emit.resize(emit.toBits(operand(instruction, 0)), whole);
      for (const { offset, type: pieceType } of pieces) {
        const piece = emit.resize(emit.lshr(bits, 8 * offset), pieceType);
        reemit({ ...instruction, align: storeSize(pieceType) }, emit, [
          piece,
          emit.offset(operand(instruction, 1), offset),
        ]);
      }
      return 'drop';
    }
    const shifted = pieces.map(({ offset, type: pieceType }) => {
      const address = emit.offset(operand(instruction, 0), offset);
      const piece = present(reemit({ ...instruction, align: storeSize(pieceType) }, emit, [address], pieceType));
      return emit.shl(emit.resize(piece, whole), 8 * offset);
    });
    return emit.fromBits(emit.resize(shifted.reduce(emit.or), intType(bitWidth(type))), type);
  });
}
