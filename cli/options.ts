import { parseArgs, type ParseArgsConfig } from 'node:util';
import { didYouMean } from '../engine/driver/command/messages.ts';
import { messageOf } from '../engine/expect.ts';
import { DEFAULT_TOOLCHAIN, type ToolchainChoice } from '../engine/releases.ts';
import { MIB } from '../engine/sizes.ts';
import { readMachine } from './machine.ts';
import type { Report } from './report.ts';
import { wrongCall } from './status.ts';
import { chooseToolchain, TOOLCHAIN_OPTIONS } from './toolchain-options.ts';

const WITH_VALUE = ['--report', '--time-limit', '--build-time-limit', '--agent', '--machine', ...TOOLCHAIN_OPTIONS];
const CHECK = '--check';

export interface Invocation {
  /** What is left for the compiler. */
  readonly flags: readonly string[];
  /** What follows `--`. */
  readonly programArgs: readonly string[];
  readonly timeLimitSeconds?: number;
  readonly buildTimeLimitSeconds?: number;
  readonly outputLimitBytes?: number;
  readonly agentUrl?: string;
  readonly toolchain: ToolchainChoice;
  /** The options on top of the choice that an executable or a link has recorded. */
  readonly toolchainOver: (recorded: ToolchainChoice) => ToolchainChoice;
  readonly check: boolean;
  /** The listing that `--machine` names. */
  readonly machine?: string;
  /** The values given to one of the command's own options, in order. */
  readonly valuesOf: (option: string) => string[];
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
export function readInvocation(args: readonly string[], report: Report, own: readonly string[] = []): Invocation {
  const withValue = [...WITH_VALUE, ...own];
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const rest = args.slice(0, end);
  const options: [name: string, value: string][] = [];
  const flags: string[] = [];
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    const name = nameOf(argument);
    if (!withValue.includes(name)) flags.push(argument);
    else options.push([name, (name === argument ? rest.shift() : argument.slice(name.length + 1)) ?? '']);
  }
  const values = new Map(options);

  // First, so that a wrong call is reported too.
  report.file = values.get('--report') || undefined;
  for (const [name, value] of options) if (value === '') throw wrongCall(`${name} needs a value`);
  for (const flag of flags) if (flag.startsWith('--') && flag !== CHECK) refuseMisspelt(flag, withValue);
  const machineFile = values.get('--machine');
  const outputLimit = readAmount('--output-limit', 'MiB', values.get('--output-limit'));
  return {
    flags: flags.filter((flag) => flag !== CHECK),
    programArgs: args.slice(end + 1),
    timeLimitSeconds: readAmount('--time-limit', 'seconds', values.get('--time-limit')),
    buildTimeLimitSeconds: readAmount('--build-time-limit', 'seconds', values.get('--build-time-limit')),
    outputLimitBytes: outputLimit && Math.ceil(outputLimit * MIB),
    agentUrl: values.get('--agent'),
    toolchain: chooseToolchain(DEFAULT_TOOLCHAIN, options),
    toolchainOver: (recorded) => chooseToolchain(recorded, options),
    check: flags.includes(CHECK),
    valuesOf: (option) => options.filter(([name]) => name === option).map(([, value]) => value),
    machine: machineFile === undefined ? undefined : readMachine(machineFile),
  };
}

/** The driver suggests its own flags, and knows nothing of ours. */
function refuseMisspelt(flag: string, withValue: readonly string[]): void {
  if (nameOf(flag) === CHECK) throw wrongCall(`${CHECK} takes no value`);
  const suggestion = didYouMean(nameOf(flag), [...withValue, CHECK]);
  if (suggestion) throw wrongCall(`unknown option '${nameOf(flag)}'${suggestion}`);
}

/** For a command that runs no program. */
export function readFlags(
  args: readonly string[],
  report: Report,
): Omit<Invocation, 'programArgs' | 'timeLimitSeconds'> {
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
