/** Turns what a JavaScript engine says about a trap into what a C++ programmer needs to hear. */
import type { Diagnostic, SourceLocation } from '../../diagnostic.ts';
import { readLineTable } from '../../formats/line-table.ts';

/** 128 plus the number of the signal that would have ended a native program. */
export const ExitCode = { illegalInstruction: 132, abort: 134, arithmetic: 136, killed: 137, badAccess: 139 } as const;

export interface Fault {
  readonly kind: string;
  readonly message: string;
  readonly exitCode: number;
}

/** An error as plain data, so that it can cross threads. */
export interface Trap {
  readonly message: string;
  /** Offsets in the module of the calls that were under way, innermost first. */
  readonly offsets: readonly number[];
}

const TRACED_FRAMES = 100;
const CALLERS_SHOWN = 5;

/** The user's own frame may lie under many of the standard library's. */
export function lengthenStackTraces(): void {
  Object.assign(Error, { stackTraceLimit: TRACED_FRAMES });
}

/** Only the innermost module counts: a kernel may run on top of the program that waits for it. */
export function trapOf(error: unknown): Trap {
  if (!(error instanceof Error)) return { message: String(error), offsets: [] };
  const offsets: number[] = [];
  for (const frame of (error.stack ?? '').split('\n')) {
    const offset = /wasm-function\[\d+\]:(0x[\da-f]+)/.exec(frame)?.[1];
    if (offset !== undefined) offsets.push(Number(offset));
    else if (offsets.length > 0) break;
  }
  return { message: error.message, offsets };
}

/** The patterns cover the wording of V8, SpiderMonkey and JavaScriptCore. */
const FAULTS: readonly (readonly [RegExp, string, number])[] = [
  [/(divide|division|remainder) by zero/i, 'integer division by zero', ExitCode.arithmetic],
  [/divide result|integer overflow/i, 'integer overflow in a division', ExitCode.arithmetic],
  [/unaligned/i, 'an atomic operation on an address that is not aligned', ExitCode.badAccess],
  [/null|signature|table|call_indirect/i, 'a call through a null or invalid function pointer', ExitCode.badAccess],
  [/out of bounds/i, 'invalid memory access: a pointer or an index is out of bounds', ExitCode.badAccess],
  [
    /unreachable/i,
    'reached code that must never run, such as the end of a function that has to return a value, or the use of a null pointer',
    ExitCode.illegalInstruction,
  ],
];

export function faultOf({ message }: Trap): Fault {
  const [, explanation = message, exitCode = ExitCode.abort] = FAULTS.find(([pattern]) => pattern.test(message)) ?? [];
  return { kind: 'trap', message: explanation, exitCode };
}

/** The user's lines among a trap's calls, innermost first. Recursion repeats none. */
export function userLines(module: Uint8Array, { offsets }: Trap): SourceLocation[] {
  const locate = readLineTable(module);
  const lines = new Map<string, SourceLocation>();
  for (const location of offsets.map(locate)) {
    const key = `${location?.file ?? ''}:${location?.line ?? 0}`;
    if (location && !lines.has(key)) lines.set(key, location);
  }
  return [...lines.values()];
}

export function diagnose({ kind, message }: Fault, lines: readonly SourceLocation[]): Diagnostic {
  const notes = lines.slice(1, 1 + CALLERS_SHOWN).map((location) => ({ message: 'called from here', location }));
  return { severity: 'error', kind, message, locations: lines.slice(0, 1), ...(notes.length > 0 && { notes }) };
}
