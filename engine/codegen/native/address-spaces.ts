/** Gives every memory access one address space. Where that is known only at run time, the pointer's value tells. */
import { present } from '../../expect.ts';
import { accessesOf } from '../../ir/analysis/accesses.ts';
import { PointerOrigins, type AddressSpace } from '../../ir/analysis/pointer-origins.ts';
import { Builder } from '../../ir/builder.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { Block, Instruction, IrFunction, Value } from '../../ir/ir.ts';
import { Emitter, lowerInstructions } from '../../ir/passes/emitter.ts';
import { valueAfter } from '../../ir/passes/expand-atomics.ts';
import { instructionsOf, isCallTo, operand, replaceUses, resultOf } from '../../ir/rewrite.ts';
import { I32, PTR, roundUp } from '../../ir/types.ts';
import { constant, register } from '../../ir/values.ts';

/** A pointer outside global memory is one of these plus an offset. The arena starts above them all, at 8 MiB. */
export const WINDOW_START = { arguments: 1 << 20, local: 2 << 20, private: 4 << 20 } as const;
const WINDOW_END = { arguments: 2 << 20, local: 4 << 20, private: 8 << 20 } as const;

export interface ResolvedFunction {
  /** It has no `alloca`, no pointer parameter and no call to `localMemory`: those are constants now. */
  readonly fn: IrFunction;
  readonly spaces: ReadonlyMap<Instruction, AddressSpace>;
  /** No pointer crosses a call, so each function has the private window to itself. */
  readonly privateBytes: number;
  readonly privateAlign: number;
}

export function resolveAddressSpaces(fn: IrFunction): ResolvedFunction {
  const origins = new PointerOrigins(fn);
  const candidates = new Map(
    instructionsOf(fn).flatMap((each) =>
      accessesOf(each).map((access) => [each, { ...access, spaces: origins.spacesOf(access.pointer) }] as const),
    ),
  );
  const spaces = new Map<Instruction, AddressSpace>();
  let privateBytes = 0;
  let privateAlign = 4;

  lowerInstructions(fn, (instruction, emit) => {
    if (isCallTo(instruction, Intrinsic.localMemory)) return constant(PTR, WINDOW_START.local);
    if (instruction.op === 'alloca') {
      const offset = roundUp(privateBytes, instruction.align);
      privateBytes = offset + instruction.size;
      privateAlign = Math.max(privateAlign, instruction.align);
      return constant(PTR, WINDOW_START.private + offset);
    }
    const access = candidates.get(instruction);
    if (!access) return undefined;
    // A work-item writes only to its own copy of the arguments.
    const possible = [...access.spaces].filter((space) => !(access.writes && space === 'arguments'));
    // Private memory may outgrow its window as long as nothing has to tell it from global memory by its address.
    if (
      WINDOW_START.private + privateBytes > WINDOW_END.private &&
      possible.includes('private') &&
      possible.includes('global')
    ) {
      throw emit.unsupported('a pointer into either global memory or more than 4 MiB of private memory');
    }
    return dispatch(instruction, access.pointer, possible, emit, spaces);
  });

  const pointers = fn.parameters.filter(({ type }) => type === PTR);
  replaceUses(fn, new Map(pointers.map((parameter) => [parameter, constant(PTR, WINDOW_START.arguments)])));
  fn.parameters = fn.parameters.filter(({ type }) => type !== PTR);
  return { fn, spaces, privateBytes: roundUp(privateBytes, privateAlign), privateAlign };
}

function dispatch(
  access: Instruction,
  pointer: Value,
  possible: readonly AddressSpace[],
  emit: Emitter,
  spaces: Map<Instruction, AddressSpace>,
): Value | 'drop' {
  const ordered = (['arguments', 'local', 'private', 'global'] as const).filter((space) => possible.includes(space));
  if (ordered.length <= 1) return accessIn(ordered[0] ?? 'global', access, emit, spaces) ?? 'drop';

  const arms: { block: Block; result?: Value }[] = [];
  for (const space of ordered) {
    const block = emit.addBlock(space);
    const arm = new Emitter(new Builder(block, emit.location), emit.addBlock);
    arms.push({ block, result: accessIn(space, access, arm, spaces) });
    if (space === 'global' || space === ordered.at(-1)) emit.jump(block);
    else {
      const next = emit.addBlock('other');
      emit.branch(emit.compare('ult', emit.cast('ptrtoint', pointer, I32), WINDOW_END[space]), block, next);
      emit.block = next;
    }
  }
  const join = emit.addBlock('accessed');
  for (const { block } of arms) {
    emit.block = block;
    emit.jump(join);
  }
  emit.block = join;
  if (!access.result) return 'drop';
  return emit.value(
    { op: 'phi', incoming: arms.map(({ block }) => block) },
    access.result.type,
    arms.map(({ result }) => present(result)),
  );
}

/** Gives the result of a copy of the access. */
function accessIn(
  space: AddressSpace,
  access: Instruction,
  emit: Emitter,
  spaces: Map<Instruction, AddressSpace>,
): Value | undefined {
  const placeLast = (): unknown => spaces.set(present(emit.block.instructions.at(-1)), space);
  if (space !== 'private' || (access.op !== 'atomicrmw' && access.op !== 'cmpxchg')) {
    const result = access.result && register(access.result.type);
    emit.append({ ...access, operands: [...access.operands], result });
    placeLast();
    return result;
  }
  // No hardware has atomics on private memory, and none are needed there.
  const pointer = operand(access, 0);
  const old = emit.load(resultOf(access).type, pointer);
  placeLast();
  emit.store(valueAfter(emit, access, old), pointer);
  placeLast();
  return old;
}
