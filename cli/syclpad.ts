#!/usr/bin/env node
import { didYouMean } from '../engine/driver/command/messages.ts';
import { diagnosticsOf } from '../engine/diagnostic.ts';
import { fragmentIn } from '../engine/share/link-mark.ts';
import manifest from '../package.json' with { type: 'json' };
import { agent } from './commands/agent.ts';
import { cc } from './commands/cc.ts';
import { devices } from './commands/devices.ts';
import { inspect } from './commands/inspect.ts';
import { link } from './commands/link.ts';
import { run } from './commands/run.ts';
import { serve } from './commands/serve.ts';
import { HELP } from './help.ts';
import { Report } from './report.ts';
import { EXIT, failureStatus, wrongCall } from './status.ts';

/** Gives the exit status. */
type Command = (args: readonly string[], report: Report) => Promise<number> | number;

const COMMANDS = new Map<string, Command>(Object.entries({ run, cc, devices, inspect, link, serve, agent }));

function dispatch(args: readonly string[], report: Report): Promise<number> | number {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (own[0] === 'help' || own.includes('--help') || own.includes('-h')) return print(HELP);
  if (own.includes('--version')) return print(`syclpad ${manifest.version}\n`);

  const [name, ...rest] = args;
  if (name === undefined || name.startsWith('--port')) return serve(args, report);
  if (name !== 'run' && [name, ...rest.slice(0, 1)].some((word) => !word.startsWith('-') && fragmentIn(word)))
    throw wrongCall("only 'syclpad run' takes a share link");
  const command = COMMANDS.get(name);
  if (command) return command(rest, report);
  throw wrongCall(`unknown command '${name}'${didYouMean(name, COMMANDS.keys()) || '; see syclpad --help'}`);
}

function print(text: string): number {
  process.stdout.write(text);
  return EXIT.success;
}

async function main(): Promise<number> {
  const report = new Report();
  let status: number;
  try {
    status = await dispatch(process.argv.slice(2), report);
  } catch (error) {
    const diagnostics = diagnosticsOf(error);
    report.say(...diagnostics);
    status = failureStatus(diagnostics);
  }
  return report.finish(status);
}

// A reader that has had enough, such as `head`, closes the pipe. That is no failure of ours.
for (const stream of [process.stdout, process.stderr]) {
  // Each worker listens to them too, and with many cores Node would warn of a leak.
  stream.setMaxListeners(0);
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

process.exitCode = await main();
