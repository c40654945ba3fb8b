import { bulkOperationOf, type BulkOperation } from '../analysis/accesses.ts';
import type { InstructionOf, IrFunction, Value } from '../ir.ts';
import { operand } from '../rewrite.ts';
import { I1, I32, I8, storeSize, type Type } from '../types.ts';
import { constant, i32 } from '../values.ts';
import { lowerInstructions, type Emitter } from './emitter.ts';
import { alignedPieces } from './split-accesses.ts';

/** A longer run of accesses becomes a loop. */
const MAX_UNROLLED = 32;

/** Turns memcpy, memmove and memset into loads and stores. */
export function expandBulkMemory(fn: IrFunction): void {
  lowerInstructions(fn, (instruction, emit) => {
    const operation = bulkOperationOf(instruction);
    if (!operation || instruction.op !== 'call') return undefined;
    expand(emit, operation, instruction);
    return 'drop';
  });
}

function expand(emit: Emitter, operation: BulkOperation, call: InstructionOf<'call'>): void {
  const [destination, source, size] = [operand(call, 0), operand(call, 1), operand(call, 2)];
  const align = call.align ?? 1;
  const fill = operation === 'memset' ? emit.mul(emit.resize(source, I32), 0x01010101) : undefined;
  const read = (type: Type, offset: Value | number): Value =>
    fill ? emit.resize(fill, type) : emit.load(type, emit.offset(source, offset));

  if (size.kind === 'constant' && size.bits <= MAX_UNROLLED * Math.min(align, 4)) {
    // Reading everything first makes overlap harmless.
    const values = alignedPieces(Number(size.bits), align, 4).map(({ offset, type }) => ({
      offset,
      value: read(type, offset),
    }));
    for (const { offset, value } of values) emit.store(value, emit.offset(destination, offset));
    return;
  }

  const length = emit.resize(size, I32);
  const pointers = fill ? [destination] : [destination, source];
  const isAligned =
    align >= 4
      ? constant(I1, 1)
      : emit.compare('eq', emit.and(pointers.map((each) => emit.toBits(each)).reduce(emit.or), 3), 0);
  const byteCount = emit.select(isAligned, emit.and(length, 3), length);
  const wordBytes = emit.sub(length, byteCount);
  const isBackward = operation === 'memmove' ? emit.compare('ugt', destination, source) : constant(I1, 0);

  const walk = (type: Type, start: Value, bytes: Value): void => {
    const step = storeSize(type);
    emit.loop(operation, [i32(0)], ([done], exitIf) => {
      exitIf(emit.compare('uge', done, bytes));
      const offset = emit.add(start, emit.select(isBackward, emit.sub(emit.sub(bytes, step), done), done));
      emit.store(read(type, offset), emit.offset(destination, offset));
      return [emit.add(done, step)];
    });
  };
  // The odd bytes lie above the words: a backward walk takes them first, and a forward one last.
  walk(I8, wordBytes, emit.select(isBackward, byteCount, 0));
  walk(I32, i32(0), wordBytes);
  walk(I8, wordBytes, emit.select(isBackward, i32(0), byteCount));
}
