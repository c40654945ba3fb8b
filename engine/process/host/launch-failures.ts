/** Why the host device cannot run a kernel, or could not finish one. */
import { errorAt, type SourceLocation } from '../../diagnostic.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { PAGE_BYTES, type DeviceFailure, type ProgramMemory } from '../../runtime/device.ts';
import { diagnose, faultOf, userLines, type Trap } from '../crash/trap.ts';
import { mebibytes } from '../../sizes.ts';
import { STACK_BYTES } from '../memory.ts';
import type { HostKernel } from './kernel-library.ts';

/** Nothing guards the end of a kernel's stack, so this is left for what the code generator adds to a frame. */
const STACK_MARGIN = 16 << 10;

/** Gives the lowest address of a stack for kernels. */
export function claimStack(memory: ProgramMemory): number {
  const stack = memory.claimPages(STACK_BYTES / PAGE_BYTES);
  if (stack === undefined) throw errorAt('out-of-memory', 'no memory is left for the stacks of the kernel threads');
  return stack;
}

export function refuseLaunch({ privateBytes, location }: KernelInfo): DeviceFailure | undefined {
  if (privateBytes <= STACK_BYTES - STACK_MARGIN) return undefined;
  const sizes = `${mebibytes(privateBytes)}, and a work-item's stack holds ${mebibytes(STACK_BYTES)}`;
  return refusal('fatal', 'stack-overflow', `stack overflow: the kernel's variables take ${sizes}`, location);
}

export function noWorkspace({ location }: KernelInfo): DeviceFailure {
  const message = "no memory is left for the kernel's local memory and private variables";
  return refusal('memory_allocation', 'out-of-memory', message, location);
}

export function refusal(
  error: DeviceFailure['error'],
  kind: string,
  message: string,
  location: SourceLocation | undefined,
): DeviceFailure {
  return { error, diagnostic: { severity: 'error', kind, message, locations: location ? [location] : [] } };
}

export function kernelTrap(trap: Trap, { code, info }: HostKernel): DeviceFailure {
  const fault = faultOf(trap);
  const lines = userLines(code, trap);
  if (lines.length === 0 && info.location) lines.push(info.location);
  return { error: 'fatal', diagnostic: diagnose({ ...fault, message: `in a kernel: ${fault.message}` }, lines) };
}
