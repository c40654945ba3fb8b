import { Intrinsic } from '../intrinsics.ts';
import type { IrFunction } from '../ir.ts';
import { instructionsOf, isCallTo, rewriteInstructions } from '../rewrite.ts';
import { I1 } from '../types.ts';
import { constant } from '../values.ts';
import { removeDeadCode } from './remove-dead-code.ts';
import { simplifyControlFlow } from './simplify-control-flow.ts';

/** Keeps, of the two ways in which the headers write a group's scan, the one that suits the device. */
export function settleTurns(kernel: IrFunction, takesTurns: boolean): void {
  if (!instructionsOf(kernel).some((each) => isCallTo(each, Intrinsic.takesTurns))) return;
  const answer = constant(I1, Number(takesTurns));
  rewriteInstructions(kernel, (each) => (isCallTo(each, Intrinsic.takesTurns) ? answer : undefined));
  simplifyControlFlow(kernel);
  removeDeadCode(kernel);
}
