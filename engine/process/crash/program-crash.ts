/** Explains why a program stopped short of exiting. */
import { DiagnosticError, type Diagnostic } from '../../diagnostic.ts';
import { mebibytes } from '../../sizes.ts';
import { STACK_BYTES } from '../memory.ts';
import { diagnose, ExitCode, faultOf, trapOf, userLines, type Fault } from './trap.ts';

export interface Crash {
  readonly diagnostics: readonly Diagnostic[];
  readonly exitCode: number;
}

/** A crash that the program's own library reported: an abort, a failed assertion, an uncaught exception. */
export class ReportedCrash extends Error {
  constructor(
    readonly kind: string,
    message: string,
    /** Its stack trace shows the place to blame. */
    readonly origin: Error,
  ) {
    super(message);
  }
}

export interface ProgramRemains {
  readonly module: Uint8Array;
  readonly stackPointer: number;
}

export function explainCrash(error: unknown, { module, stackPointer }: ProgramRemains): Crash {
  const lines = userLines(module, trapOf(error instanceof ReportedCrash ? error.origin : error));
  if (error instanceof DiagnosticError) {
    const diagnostics = error.diagnostics.map((diagnostic) =>
      diagnostic.locations.length > 0 ? diagnostic : { ...diagnostic, locations: lines.slice(0, 1) },
    );
    const badAccess = diagnostics.some(({ kind }) => kind === 'trap' || kind === 'stack-overflow');
    return { diagnostics, exitCode: badAccess ? ExitCode.badAccess : ExitCode.abort };
  }
  const fault = classify(error, stackPointer);
  return { diagnostics: [diagnose(fault, lines)], exitCode: fault.exitCode };
}

/** A function that calls no other may use this much below the stack pointer without moving it. */
const RED_ZONE_BYTES = 128;
const RECURSION_ADVICE = 'look for recursion that does not end';

function classify(error: unknown, stackPointer: number): Fault {
  if (error instanceof ReportedCrash) return { kind: error.kind, message: error.message, exitCode: ExitCode.abort };
  const trap = trapOf(error);
  if (/call stack size|too much recursion/i.test(trap.message)) {
    return stackOverflow(
      `calls are nested too deeply: ${RECURSION_ADVICE}; a browser's stack holds only some thousands`,
    );
  }
  // The stack lies first in memory and grows down, so an overflow wraps around to addresses that trap.
  if (stackPointer > STACK_BYTES || stackPointer < RED_ZONE_BYTES) {
    const size = mebibytes(STACK_BYTES);
    return stackOverflow(`the stack holds ${size}: put large arrays in a std::vector, or ${RECURSION_ADVICE}`);
  }
  return error instanceof WebAssembly.RuntimeError ? faultOf(trap) : internalFault(error);
}

function stackOverflow(reason: string): Fault {
  return { kind: 'stack-overflow', message: `stack overflow: ${reason}`, exitCode: ExitCode.badAccess };
}

export function internalFault(error: unknown): Fault {
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return { kind: 'internal', message: `the run failed inside syclpad: ${detail}`, exitCode: ExitCode.abort };
}

const NULL_PAGE_BYTES = 4096;

/**
 * Address 0 is ordinary memory in wasm, at the far end of the stack, so a write through a null pointer does not trap.
 * It leaves a mark, though. So does a very deep stack, which is told apart by the marks that it leaves further up.
 */
export function findNullWrite(memory: WebAssembly.Memory): Crash | undefined {
  const isMarked = (start: number, size: number): boolean =>
    new Uint32Array(memory.buffer, start, size / 4).some((word) => word !== 0);
  if (!isMarked(0, NULL_PAGE_BYTES) || isMarked(STACK_BYTES / 2, STACK_BYTES / 4)) return undefined;
  const message = 'the program, or one of its kernels, wrote through a null pointer';
  const fault = { kind: 'trap', message, exitCode: ExitCode.badAccess };
  return { diagnostics: [diagnose(fault, [])], exitCode: fault.exitCode };
}
