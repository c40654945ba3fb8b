import { Intrinsic } from '../../../ir/intrinsics.ts';
import type { Instruction } from '../../../ir/ir.ts';
import { Own } from '../lower/operations.ts';
import { atom, varying, type Expression } from '../syntax/expression.ts';
import { bitsOf } from './literals.ts';

/** The entry point declares these names. The local size is not here: by now it is a constant. */
const NAMES: Readonly<Record<string, string>> = {
  [Intrinsic.globalId]: 'globalId',
  [Intrinsic.localId]: 'localId',
  [Intrinsic.groupId]: 'groupId',
  [Intrinsic.globalSize]: 'launch.globalSize',
  [Intrinsic.groupCount]: 'launch.groupCount',
  [Intrinsic.constants]: 'launch.constants',
  [Intrinsic.messages]: 'launch.messages',
  [Own.zero]: 'launch.zero',
  [Own.heapStart]: 'launch.heapStart',
};

/** The text for an intrinsic that asks about the launch or the work-item, which is the same wherever it stands. */
export function launchValue(instruction: Instruction): Expression | undefined {
  if (instruction.op !== 'call') return undefined;
  const { callee, operands } = instruction;
  const name = NAMES[callee];
  if (name === undefined) return undefined;
  const value = atom(operands[0] ? `${name}.${'xyz'.charAt(Number(bitsOf(operands[0])))}` : name);
  return callee === Intrinsic.globalId || callee === Intrinsic.localId ? varying(value) : value;
}
