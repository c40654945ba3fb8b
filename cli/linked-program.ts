/** `syclpad run LINK`. A link is a stranger's: it is built and run in memory, and sees nothing of this computer. */
import { joinCommandLine } from '../engine/driver/split-command.ts';
import { decodeText } from '../engine/formats/bytes.ts';
import { contentsOf } from '../engine/project/project.ts';
import { runSettings } from '../engine/project/run-settings.ts';
import { SELECTION_VARIABLES, selectionEnvironment, selectionSettings } from '../engine/runtime/selection.ts';
import { type OpenedLink, versionCaveat } from '../engine/share/content.ts';
import type { Judgement } from '../engine/share/exercise.ts';
import { readLink } from '../engine/share/link.ts';
import { findMissingDevice } from '../engine/share/missing-device.ts';
import type { Machine, RunRequest } from '../workers/runner.ts';
import { readInput, statusOf } from './disk.ts';
import type { Invocation } from './options.ts';
import type { Report } from './report.ts';
import { EXIT, wrongCall } from './status.ts';
import { buildCommands } from './tools.ts';

const LINK = /^\W*https?(:|%3A)|(#|%23)v\d|^v\d+\.[a-z\d]{12}/i;
/** The system limits the length of an argument, so a long link must come in a file. */
const LINK_FILE = /\.(link|url|txt)$/i;

/** The link among the arguments, with the options laid over it. Undefined if there is none. */
export function linkOf(invocation: Invocation, report: Report): OpenedLink | undefined {
  const { flags, programArgs } = invocation;
  const text = linkTextOf(flags);
  if (text === undefined) return undefined;
  const link = readLink(text);
  const caveat = versionCaveat(link);
  if (caveat !== undefined) report.say({ severity: 'warning', kind: 'newer-link', message: caveat, locations: [] });
  const project = {
    ...link.project,
    toolchain: invocation.toolchainOver(link.project.toolchain),
    machine: invocation.machine ?? link.project.machine,
    timeLimitSeconds: invocation.timeLimitSeconds ?? link.project.timeLimitSeconds,
    ...(programArgs.length > 0 && { programArguments: joinCommandLine(programArgs) }),
  };
  return { ...link, project, check: link.check || invocation.check };
}

function linkTextOf(words: readonly string[]): string | undefined {
  const [first = '', ...others] = words;
  if (others.length === 0 && LINK_FILE.test(first) && statusOf(first)) return decodeText(readInput(first));
  if (!words.some((word) => !word.startsWith('-') && LINK.test(word) && !statusOf(word))) return undefined;
  const stray = words.find((word) => /^-\w/.test(word) || statusOf(word)?.isFile());
  if (stray !== undefined) throw wrongCall(`a link has its own files and flags, so '${stray}' cannot go with it`);
  // A link that was wrapped, and pasted without quotes, is several words.
  return words.join(' ');
}

/** Gives the exit status when there is nothing to run. */
export async function buildLink(
  { project, device, check }: OpenedLink,
  buildTimeLimitSeconds: number | undefined,
  report: Report,
): Promise<RunRequest | number> {
  const options = { toolchain: project.toolchain, check, buildTimeLimitSeconds };
  const built = await buildCommands(project.command, options, contentsOf(project));
  report.addBuild(built);
  if (!built.succeeded) return EXIT.failure;
  if (!built.program) {
    report.note('link', "the link's commands link no program, so there is nothing to run");
    return EXIT.success;
  }
  const settings = runSettings(project, built.program, device);
  return {
    ...settings,
    environment: withOwnSelection(settings.environment),
    input: settings.input.length > 0 || built.program.input ? settings.input : 'inherit',
  };
}

/** The user's selection variables replace all of the link's, since two of them may contradict each other. */
function withOwnSelection(environment: RunRequest['environment']): RunRequest['environment'] {
  const own = selectionEnvironment(process.env);
  if (Object.keys(own).length === 0) return environment;
  const others = Object.entries(environment).filter(([name]) => !SELECTION_VARIABLES.includes(name));
  return { ...Object.fromEntries(others), ...own };
}

export function offerAnotherDevice({ devices }: Machine, { environment }: RunRequest, report: Report): void {
  const missing = selectionSettings(process.env).length === 0 && findMissingDevice(devices, environment);
  if (!missing) return;
  const { selector, name } = missing.offer;
  const notes = [{ message: `set ONEAPI_DEVICE_SELECTOR=${selector} to run it on ${name}` }];
  report.say({ severity: 'warning', kind: 'missing-device', message: missing.message, locations: [], notes });
}

export function reportJudgement({ passes, summary, difference, isCut }: Judgement, report: Report): void {
  const lines = difference
    .filter(({ kind }) => kind !== 'same')
    .map(({ kind, number, text }) => `${kind === 'missing' ? 'expected' : 'printed '} line ${number}: ${text}`);
  report.say({
    severity: passes ? 'note' : 'warning',
    kind: passes ? 'exercise-passed' : 'exercise-failed',
    message: `exercise ${passes ? 'passed' : 'not passed'}: ${summary}`,
    locations: [],
    notes: [...lines, ...(isCut ? ['more differences follow'] : [])].map((message) => ({ message })),
  });
}
