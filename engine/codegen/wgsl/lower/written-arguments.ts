import { present } from '../../../expect.ts';
import { accessesOf } from '../../../ir/analysis/accesses.ts';
import { PointerOrigins } from '../../../ir/analysis/pointer-origins.ts';
import { Builder, newBlock } from '../../../ir/builder.ts';
import { entryOf } from '../../../ir/control-flow.ts';
import type { IrFunction } from '../../../ir/ir.ts';
import { instructionsOf, replaceUses } from '../../../ir/rewrite.ts';
import { I32, PTR, roundUp } from '../../../ir/types.ts';

/** A shader cannot write to its uniforms, so a kernel that changes a `mutable` member works on a private copy. */
export function copyWrittenArguments(kernel: IrFunction, argumentBytes: number): void {
  const origins = new PointerOrigins(kernel);
  const accesses = instructionsOf(kernel).flatMap(accessesOf);
  if (!accesses.some(({ pointer, writes }) => writes && origins.spacesOf(pointer).has('arguments'))) return;

  const original = present(kernel.parameters[0], 'the argument block');
  const builder = new Builder(newBlock('copy'));
  const copy = builder.value({ op: 'alloca', size: roundUp(argumentBytes, 4), align: 16 }, PTR, []);
  for (let offset = 0; offset < argumentBytes; offset += 4) {
    builder.store(builder.load(I32, builder.offset(original, offset)), builder.offset(copy, offset));
  }
  replaceUses(kernel, new Map([[original, copy]]));
  const entry = entryOf(kernel);
  entry.instructions = [...builder.block.instructions, ...entry.instructions];
}
