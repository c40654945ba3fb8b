import { splitCommandLine } from '../../engine/driver/split-command.ts';

export interface Command {
  readonly environment: Readonly<Record<string, string>>;
  /** For the driver. */
  readonly args: readonly string[];
}

/** Takes the assignments off the front of a command line, as a shell does. */
export function parseCommand(text: string): Command {
  const words = splitCommandLine(text);
  const environment = new Map<string, string>();
  let assignments = 0;
  for (const word of words) {
    const [, name, value = ''] = /^([A-Za-z_]\w*)=(.*)$/s.exec(word) ?? [];
    if (name === undefined) break;
    environment.set(name, value);
    assignments++;
  }
  return { environment: Object.fromEntries(environment), args: words.slice(assignments) };
}
