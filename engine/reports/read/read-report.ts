/** What the text of an issue holds, and what to make of it. docs/bug-reports.md describes the forms. */
import { DiagnosticError, errorAt } from '../../diagnostic.ts';
import type { Project } from '../../project/project.ts';
import type { ToolchainChoice } from '../../releases.ts';
import { fragmentIn } from '../../share/link-mark.ts';
import { readLink } from '../../share/link.ts';
import { findAttempts, type FoundAttempt } from './choose-attempt.ts';
import { findCommands } from './commands.ts';
import { findFiles, type FoundFile, MOST_FILES } from './files.ts';
import { type Line, readLines } from './lines.ts';
import { findListing, type FoundListing } from './listing.ts';
import { readOwnReport } from './own-report.ts';
import { type FoundProgram, isProgramFile, programsOf, stockPrograms } from './programs.ts';
import { optionsLine, type Proposal, proposeToolchain } from './propose.ts';
import { findSymptoms, type Sighting } from './symptoms.ts';

export const MOST_REPORT_CHARACTERS = 1 << 20;
export const MOST_REPORT_LINES = 20_000;
/** Longer lines are dumps, in which no error or version is looked for. */
const LONGEST_PROSE = 2000;

export interface Reading {
  /** A share link in the text that opens, as our own reports have. */
  readonly link?: string;
  /** The whole project, from that link or from the sections of one of our own reports. */
  readonly restored?: Project;
  /** The stock programs come last. */
  readonly programs: readonly FoundProgram[];
  readonly chosenProgram: number;
  readonly attempts: readonly FoundAttempt[];
  readonly chosenAttempt: number;
  readonly listing?: FoundListing;
  readonly sightings: readonly Sighting[];
  readonly toolchain: Proposal<ToolchainChoice>;
  /** It holds no code, command, listing, link or known error. */
  readonly isEmpty: boolean;
  readonly notes: readonly string[];
}

/** Throws a DiagnosticError only for a text that is too long. */
export function readReport(text: string): Reading {
  if (text.length > MOST_REPORT_CHARACTERS || text.split(/\r\n?|\n/).length > MOST_REPORT_LINES) {
    const limits = `${MOST_REPORT_LINES.toLocaleString('en')} lines or ${MOST_REPORT_CHARACTERS.toLocaleString('en')} characters`;
    throw errorAt('limit', `the text has more than ${limits}: paste the part around the failure`);
  }
  const notes = new Set<string>();
  const all = readLines(text);
  const { files, rest } = findFiles(all);
  if (files.length === MOST_FILES) notes.add(`Only the first ${MOST_FILES} files are read.`);
  const lines = rest.map((line) => ({ ...line, text: line.text.slice(0, LONGEST_PROSE) }));

  const test = files.find((file) => file.text.includes('// RUN:'));
  const lit = { source: test?.name?.replace(/\s/g, '_') ?? 'test.cpp', triple: tripleOf(text) };
  const logged = findCommands(rest, lit, notes);
  // A log shows the commands as they ran, which a test's own lines only describe.
  const commands = logged.some(({ kind }) => kind !== 'run')
    ? logged
    : [...findCommands(files.flatMap(commentedCommands), lit, notes), ...logged];
  const sightings = findSymptoms(lines, text);
  const { attempts, chosen } = findAttempts({ lines, files, commands, sightings }, notes);
  const own = programsOf(files);
  const programs = [...own, ...stockPrograms(files)];
  const options = optionsLine(lines);
  const usedRealDevices = options !== undefined && !options.text.includes('--machine');
  const listing = usedRealDevices ? undefined : findListing(lines);
  const link = linkIn(text, notes);
  if (!link && options && /characters cut \.\.\.\]|Data files that are not shown/.test(text))
    notes.add('The report leaves out part of its project. Ask for the zip.');

  const stock = sightings.find(({ symptom }) => symptom.stock)?.symptom.stock ?? 'sum';
  if (
    stock === 'memmove' &&
    own.length > 0 &&
    !files.some((file) => /memmove|(copy|move)(_backward|_n)?\s*\(/.test(file.text))
  ) {
    notes.add(
      'The code has no memmove of its own. syclpad does not model host code leaking into a kernel, so choose the stock memmove program to see the crash.',
    );
  }
  const unlisted = lines.filter(({ number }) => !listing || number < listing.firstLine || number > listing.lastLine);
  return {
    link: link?.text,
    restored: link?.project ?? readOwnReport(all),
    programs,
    chosenProgram:
      own.length > 0 ? programFor(attempts[chosen], own) : programs.findIndex((program) => program.stock === stock),
    attempts,
    chosenAttempt: chosen,
    listing,
    sightings,
    toolchain: proposeToolchain(unlisted, sightings),
    isEmpty: files.length + commands.length + sightings.length === 0 && !listing && !link,
    notes: [...notes],
  };
}

/** The one that the commands name or, failing that, the last SYCL program before them. */
function programFor(attempt: FoundAttempt | undefined, programs: readonly FoundProgram[]): number {
  const words = attempt?.steps.flatMap(({ args }) => args.map((argument) => `/${argument.words[0]}`)) ?? [];
  const line = attempt?.lines[0] ?? 0;
  const scores = programs.map(({ files: [main] }) => {
    const isNamed =
      main !== undefined && isProgramFile(main) && words.some((word) => word.endsWith(`/${main.name ?? '/'}`));
    const place = main && main.firstLine <= line ? main.firstLine : 0;
    return (2 * Number(isNamed) + Number(main?.text.includes('sycl'))) * MOST_REPORT_CHARACTERS + place;
  });
  return scores.indexOf(Math.max(...scores));
}

/** A test's `RUN:` lines, or a comment such as "// Build: icpx -fsycl a.cpp". */
function commentedCommands(file: FoundFile): Line[] {
  const comments = linesIn(file).filter(({ text }) => /^\s*(\/\/|\/?\*)/.test(text) && /RUN:|-fsycl|\.\//.test(text));
  return comments.map((line) => ({ ...line, text: line.text.replace(/^\s*[/*]+ */, '') }));
}

function linesIn({ text, firstLine }: FoundFile): Line[] {
  return text.split('\n').map((line, index) => ({ number: firstLine + index, text: line }));
}

function tripleOf(text: string): string {
  if (/nvptx|\bcuda\b|nvidia/i.test(text)) return 'nvptx64-nvidia-cuda';
  return /amdgcn|\bhip\b/i.test(text) ? `amd_gpu_${/\bgfx\w+/.exec(text)?.[0] ?? 'gfx90a'}` : 'spir64';
}

function linkIn(text: string, notes: Set<string>): { text: string; project: Project } | undefined {
  const fragment = fragmentIn(text);
  if (fragment === undefined) return undefined;
  try {
    return { text: fragment, project: readLink(fragment).project };
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    for (const { message } of error.diagnostics)
      notes.add(`The share link cannot be used, so the text is read instead: ${message}`);
    return undefined;
  }
}
