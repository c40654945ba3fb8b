/** Tells the checker which work-item is running, and at which barrier each waits. */
import { Builder, newBlock } from '../../ir/builder.ts';
import { entryOf } from '../../ir/control-flow.ts';
import { GROUP_OPERATIONS, Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction } from '../../ir/ir.ts';
import { localLinearIdOf } from '../../ir/passes/local-scratch.ts';
import { rewriteInstructions } from '../../ir/rewrite.ts';
import { Mark } from './marks.ts';
import { callForEffect, library, probe, type Sites } from './probe-calls.ts';

const RETURNED = 0;

const MARK_PROBES: Readonly<Record<string, string>> = {
  [Mark.scope]: probe('scope'),
  [Mark.workItems]: library('work_items'),
  [Mark.workItem]: library('work_item'),
};

export function addGroupProbes(fn: IrFunction, hasWorkGroups: boolean, sites: Sites): void {
  let barriers = 0;
  rewriteInstructions(fn, (instruction, builder) => {
    const site = (): number => sites.numberOf(instruction.location);
    if (instruction.op === 'ret' && hasWorkGroups) callForEffect(builder, library('arrive'), RETURNED, 0);
    if (instruction.op !== 'call') return undefined;
    if (instruction.callee === Mark.lane) {
      callForEffect(builder, library('lane'), ...instruction.operands, site());
      return 'drop';
    }
    instruction.callee = MARK_PROBES[instruction.callee] ?? instruction.callee;
    if (!GROUP_OPERATIONS.includes(instruction.callee)) return undefined;
    const barrier = 2 * ++barriers + Number(instruction.callee !== Intrinsic.workGroupBarrier);
    callForEffect(builder, library('arrive'), barrier, site());
    builder.append(instruction);
    callForEffect(builder, library('resume'), localLinearIdOf(builder));
    return 'drop';
  });

  const prologue = new Builder(newBlock(''));
  if (hasWorkGroups) callForEffect(prologue, library('begin_item'), localLinearIdOf(prologue));
  else callForEffect(prologue, probe('next_item'));
  entryOf(fn).instructions.unshift(...prologue.block.instructions);
}
