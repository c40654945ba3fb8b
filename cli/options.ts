import { parseArgs, type ParseArgsConfig } from 'node:util';
import { messageOf } from '../engine/expect.ts';
import type { Report } from './report.ts';
import { notAvailable, wrongCall } from './status.ts';

const TOOLCHAIN = 'dpcpp-2025.3';
const WITH_VALUE = ['--report', '--time-limit', '--toolchain', '--agent'];
const PLANNED = ['--check', '--machine', '--fix', '--defect', '--fault'];

export interface Invocation {
  /** What is left for the compiler. */
  readonly flags: readonly string[];
  /** What follows `--`. */
  readonly programArgs: readonly string[];
  readonly timeLimitSeconds?: number;
  readonly agentUrl?: string;
}

/** For a command whose arguments are all its own. */
export function parseStrictly<T extends ParseArgsConfig>(config: T): ReturnType<typeof parseArgs<T>> {
  try {
    return parseArgs(config);
  } catch (error) {
    throw wrongCall(messageOf(error));
  }
}

/** Picks our options out from among the compiler's flags, whose grammar no general parser knows. */
export function readInvocation(args: readonly string[], report: Report): Invocation {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const rest = args.slice(0, end);
  const values = new Map<string, string>();
  const flags: string[] = [];
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    const name = nameOf(argument);
    if (!WITH_VALUE.includes(name)) flags.push(argument);
    else values.set(name, (name === argument ? rest.shift() : argument.slice(name.length + 1)) ?? '');
  }

  // First, so that a wrong call is reported too.
  report.file = values.get('--report') || undefined;
  for (const [name, value] of values) if (value === '') throw wrongCall(`${name} needs a value`);
  const planned = flags.map(nameOf).find((name) => PLANNED.includes(name));
  if (planned) throw notAvailable(`the option ${planned}`);
  const toolchain = values.get('--toolchain') ?? TOOLCHAIN;
  if (toolchain !== TOOLCHAIN) throw wrongCall(`the toolchain '${toolchain}' is not available: only ${TOOLCHAIN} is`);
  return {
    flags,
    programArgs: args.slice(end + 1),
    timeLimitSeconds: readAmount('--time-limit', 'seconds', values.get('--time-limit')),
    agentUrl: values.get('--agent'),
  };
}

/** For a command that runs no program. */
export function readFlags(args: readonly string[], report: Report): Pick<Invocation, 'flags' | 'agentUrl'> {
  const { programArgs, timeLimitSeconds, ...rest } = readInvocation(args, report);
  if (programArgs.length > 0) throw wrongCall("arguments after '--' are for a program, and only 'run' runs one");
  if (timeLimitSeconds !== undefined) throw wrongCall("--time-limit is for a program, and only 'run' runs one");
  return rest;
}

function nameOf(argument: string): string {
  return argument.replace(/=.*/s, '');
}

export function readAmount(option: string, unit: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const amount = Number(text);
  if (!Number.isFinite(amount) || amount <= 0) throw wrongCall(`${option} takes ${unit} above 0, not '${text}'`);
  return amount;
}

export function readPort(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw wrongCall(`--port takes a number from 0 to 65535, not '${text}'`);
  return Number(text);
}
