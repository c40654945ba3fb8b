/** The schedule that `split-barriers.ts` asks for, with a check that the work-items of a group do meet. */
import type { Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { FINISHED, START, type ResumableKernel } from '../../ir/passes/split-barriers.ts';
import { I32, roundUp } from '../../ir/types.ts';
import { i32 } from '../../ir/values.ts';
import { markAtPoint } from '../barrier-mark.ts';
import { LaunchRecord } from './abi.ts';
import { overRowsOfGroup } from './item-loops.ts';
import type { GroupBody } from './launch-loops.ts';
import { environmentOperands, type Environment } from './work-item.ts';

const ZERO = i32(0);

/** A work-item's frame ends with its resume point. */
export function frameStride({ frameBytes, frameAlign }: ResumableKernel): number {
  return roundUp(frameBytes + 4, frameAlign);
}

export function inRounds(kernel: KernelInfo, resumable: ResumableKernel): GroupBody {
  const stride = frameStride(resumable);
  return (launch, group, frames) => {
    const { builder } = launch;
    const overItems = (body: (item: Environment, frame: Value) => void): void => {
      const offset = builder.variable(ZERO);
      overRowsOfGroup(builder, group, ({ first, end, itemAt }) =>
        builder.count(first, end, (x) => {
          body(itemAt(x), builder.offset(frames, offset.get()));
          offset.set(builder.binary('add', offset.get(), i32(stride)));
        }),
      );
    };
    const pointOf = (frame: Value): Value => builder.offset(frame, stride - 4);
    overItems((_, frame) => builder.store(i32(START), pointOf(frame)));

    // The bits of all the resume points that work-items wait at: the lowest is set while one waits for its sub-group.
    const waiting = builder.variable(ZERO);
    builder.repeat(() => {
      const subGroupsOnly = builder.binary('and', waiting.get(), i32(1));
      waiting.set(ZERO);
      // These two are equal only if every work-item is at the same point.
      const [highest, commonBits] = [builder.variable(ZERO), builder.variable(i32(-1))];
      overItems((item, frame) => {
        const point = builder.variable(builder.load(I32, pointOf(frame)));
        builder.when(builder.compare('eq', builder.binary('and', point.get(), subGroupsOnly), subGroupsOnly), () => {
          const operands = [launch.arguments, frame, point.get(), ...environmentOperands(item)];
          point.set(builder.call(resumable.fn.name, I32, operands));
          builder.store(point.get(), pointOf(frame));
        });
        const stillWaiting = builder.select(builder.compare('eq', point.get(), i32(FINISHED)), ZERO, point.get());
        waiting.set(builder.binary('or', waiting.get(), stillWaiting));
        highest.set(builder.call('llvm.umax.i32', I32, [highest.get(), point.get()]));
        commonBits.set(builder.binary('and', commonBits.get(), point.get()));
      });
      const isAtGroupBarrier = builder.compare('eq', builder.binary('and', waiting.get(), i32(1)), ZERO);
      const areApart = builder.compare('ne', highest.get(), commonBits.get());
      builder.when(builder.binary('and', isAtGroupBarrier, areApart), () =>
        builder.store(
          markAtPoint(builder, highest.get(), resumable, kernel),
          builder.offset(launch.record, LaunchRecord.divergence),
        ),
      );
      return builder.compare('ne', waiting.get(), ZERO);
    });
  };
}
