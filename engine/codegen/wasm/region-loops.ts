/** The loops that run the regions of `regions.ts`. */
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { IrFunction, Value } from '../../ir/ir.ts';
import { scratchSize } from '../../ir/passes/local-scratch.ts';
import { FINISHED, START } from '../../ir/passes/split-barriers.ts';
import { I1, I32, PTR, VOID } from '../../ir/types.ts';
import { constant, i32, register } from '../../ir/values.ts';
import { overRowsOfGroup, runRow, type Work } from './item-loops.ts';
import type { GroupBody } from './launch-loops.ts';
import { LoopBuilder } from './loop-builder.ts';
import type { Regions } from './regions.ts';
import { addEnvironmentParameters, environmentOperands } from './work-item.ts';

/** Gives `(arguments, state, frames, environment...)`, which runs one region for all the work-items of a group. */
export function regionLoop(name: string, work: Work, { stateBytes, stateAlign }: Regions): IrFunction {
  const [args, state, frames] = [register(PTR), register(PTR), register(PTR)];
  const fn: IrFunction = { name, parameters: [args, state, frames], returnType: VOID, blocks: [] };
  const group = addEnvironmentParameters(fn);
  const builder = new LoopBuilder(fn);
  const before = builder.allocate(stateBytes, stateAlign);
  const copy = { op: 'call', callee: 'llvm.memcpy.p0.p0.i32', align: stateAlign } as const;
  builder.effect(copy, [before, state, i32(stateBytes), constant(I1, 0)]);
  const capacity = scratchSize(builder, builder.product(group[Intrinsic.localSize]), 1);
  overRowsOfGroup(builder, group, (row) => runRow(builder, work, [args, before, state, frames, capacity], row));
  builder.effect({ op: 'ret' });
  return fn;
}

/** `loops` names the `regionLoop` of each resume point. */
export function regionByRegion(loops: ReadonlyMap<number, string>, { stateBytes, stateAlign }: Regions): GroupBody {
  return ({ builder, arguments: args }, group, frames) => {
    const state = builder.allocate(stateBytes, stateAlign);
    const point = (): Value => builder.load(I32, state);
    builder.store(i32(START), state);
    builder.repeat(() => {
      for (const [each, callee] of loops) {
        builder.when(builder.compare('eq', point(), i32(each)), () =>
          builder.effect({ op: 'call', callee }, [args, state, frames, ...environmentOperands(group)]),
        );
      }
      return builder.compare('ne', point(), i32(FINISHED));
    });
  };
}
