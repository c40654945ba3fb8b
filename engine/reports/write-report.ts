/** A project and its last run, as Markdown for a GitHub issue. */
import syclpad from '../../package.json' with { type: 'json' };
import { foldedGraphText } from '../driver/graph/fold.ts';
import type { ActionReport } from '../driver/result.ts';
import type { Project } from '../project/project.ts';
import { DEFECT_NAMES, hasDefect, MODEL_CAVEAT, type ReleaseInfo, RELEASES } from '../releases.ts';
import type { LaunchReport } from '../runtime/events.ts';
import { isCodeName } from '../source/file-kinds.ts';
import { HEADINGS } from './headings.ts';
import { codeBlock, excerpt, inlineCode } from './markdown.ts';

export interface ReportFacts {
  readonly project: Project;
  /** The device picker's value for ONEAPI_DEVICE_SELECTOR, or empty. */
  readonly device: string;
  /** It is run under the checker. */
  readonly check?: boolean;
  /** The real devices, as `sycl-ls` lists them. */
  readonly realDevices: readonly string[];
  readonly browser: string;
  /** Absent if the project is too large for one. */
  readonly link?: string;
  /** Absent if the project has not been run as it now is. */
  readonly run?: RunFacts;
}

export interface RunFacts {
  readonly outcome: string;
  readonly output: string;
  readonly launches: readonly (Omit<LaunchReport, 'ms'> & { readonly count: number })[];
  /** How the device and the image were chosen, as the Selection pane tells it. */
  readonly selection: readonly string[];
  readonly builds: readonly { readonly command: string; readonly graph: readonly ActionReport[] }[];
}

export interface Report {
  readonly markdown: string;
  /** What was shortened or left out to fit. The Markdown says so too. */
  readonly cuts: readonly string[];
}

/** GitHub refuses a longer issue or comment. */
export const GITHUB_LIMIT = 65_536;
/** Room for the reporter's own words, and for the list of cuts. */
const RESERVE = 5000;
const LONGEST_LINK = 25_000;
const MOST_FILES = 25;
const MOST_LAUNCHES = 12;
const LONGEST_NAME = 200;

interface Block {
  /** What to call it if it is cut. */
  readonly what: string;
  readonly language: string;
  readonly text: string;
}

type Part = string | Block;

export function writeReport(facts: ReportFacts): Report {
  const cuts: string[] = [];
  const { project, link } = facts;
  const hasLink = link !== undefined && link.length <= LONGEST_LINK;
  if (!hasLink) cuts.push("the link is left out, so attach the project's zip");
  if (project.files.length > MOST_FILES) cuts.push(`only ${MOST_FILES} of ${project.files.length} files are shown`);
  const parts = [
    hasLink
      ? `[Open this in syclpad](${link.replace(/[()\s<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})`
      : [],
    `> ${MODEL_CAVEAT}`,
    sourceParts(project),
    commandParts(facts),
    resultParts(facts.run),
    deviceParts(facts),
    versionParts(facts),
    folded('How the device and the image were chosen', 'the selection', facts.run?.selection.join('\n') ?? ''),
    folded('Action graph, with device libraries folded', 'the action graph', graphText(facts.run)),
  ].flat();

  const blocks = parts.filter((part) => typeof part !== 'string');
  const fixed = parts.reduce(
    (sum, part) => sum + (typeof part === 'string' ? part.length : part.language.length) + 2,
    0,
  );
  const room = fairShare(
    blocks.map(({ text }) => codeBlock(text, '').length),
    GITHUB_LIMIT - RESERVE - fixed,
  );
  const texts = parts.map((part) => {
    if (typeof part === 'string') return part;
    const { text, cutCharacters } = excerpt(part.text, room);
    if (cutCharacters > 0) cuts.push(`${cutCharacters} characters are cut from the middle of ${part.what}`);
    return codeBlock(text, part.language);
  });
  const said =
    cuts.length > 6 ? [...cuts.slice(0, 5), `${cuts.length - 5} more blocks are cut, each where it says so`] : cuts;
  if (said.length > 0) texts.push(`To fit GitHub's limit: ${said.join('; ')}.`);
  return { markdown: `${texts.join('\n\n')}\n`, cuts: said };
}

/** The most that any one may take, such that short ones stay whole and all fit in `total`. */
function fairShare(sizes: readonly number[], total: number): number {
  let left = total;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return total;
}

function named(text: string): string {
  const short = text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME).toWellFormed()}…` : text;
  return inlineCode(short.replace(/`{5,}/g, '````…'));
}

function sourceParts({ files, dataFiles }: Project): Part[] {
  const data = dataFiles.slice(0, 5).map(({ name, bytes }) => `${named(name)} (${bytes.length} bytes)`);
  const more = dataFiles.length > data.length ? ` and ${dataFiles.length - data.length} more` : '';
  return [
    '### Source',
    ...files.slice(0, MOST_FILES).flatMap(({ name, text }) => {
      const language = isCodeName(name) ? 'cpp' : 'text';
      return [`#### ${named(name)}`, { what: named(name), language, text }];
    }),
    ...(data.length > 0 ? [`Data files that are not shown: ${data.join(', ')}${more}.`] : []),
  ];
}

function commandParts({ project, device }: ReportFacts): Part[] {
  const extra = (setting: 'programArguments' | 'input' | 'expectedOutput', what: string): Part[] =>
    project[setting] === '' ? [] : [HEADINGS[setting], { what, language: 'text', text: project[setting] }];
  return [
    HEADINGS.command,
    { what: 'the commands', language: 'sh', text: project.command },
    ...(device === '' ? [] : [`The device was chosen with ${named(`ONEAPI_DEVICE_SELECTOR=${device}`)}.`]),
    ...extra('programArguments', 'the arguments'),
    ...extra('input', 'the input'),
    ...extra('expectedOutput', 'the expected output'),
  ];
}

function resultParts(run: RunFacts | undefined): Part[] {
  if (!run) return ['### Actual output', 'The project has not been run as it now is.'];
  const launches = run.launches.slice(0, MOST_LAUNCHES).map(({ kernel, image, backend, device, simulated, count }) => {
    const where = `${named(device)} (${backend}${simulated ? ', simulated' : ''})`;
    return `- ${named(image)} for ${named(kernel)} on ${where}${count > 1 ? `, ${count} launches` : ''}`;
  });
  if (run.launches.length > MOST_LAUNCHES) launches.push(`- and ${run.launches.length - MOST_LAUNCHES} more`);
  return [
    '### Actual output',
    `${run.outcome}.`,
    run.output === '' ? 'Nothing was printed.' : { what: 'the output', language: 'text', text: run.output },
    '### Chosen image',
    launches.length > 0 ? launches.join('\n') : 'No kernel was launched.',
  ];
}

function deviceParts({ project: { machine }, realDevices }: ReportFacts): Part[] {
  const isSimulated = machine.trim() !== '';
  return [
    '### Devices',
    isSimulated ? HEADINGS.machine : "The browser's own devices:",
    { what: 'the devices', language: 'text', text: isSimulated ? machine : realDevices.join('\n') },
  ];
}

function versionParts({ project: { toolchain, machine }, check, browser }: ReportFacts): Part[] {
  const { release, fixes, defects, faults } = toolchain;
  const { caveat }: ReleaseInfo = RELEASES[release];
  const options = [
    `--toolchain ${release}`,
    ...fixes.map((name) => `--fix ${name}`),
    ...defects.map((name) => `--defect ${name}`),
    ...faults.map((name) => `--fault ${name}`),
    ...(machine.trim() === '' ? [] : ['--machine devices.txt']),
    ...(check ? ['--check'] : []),
  ];
  const active = DEFECT_NAMES.filter((defect) => hasDefect(toolchain, defect));
  const items = [
    `syclpad ${syclpad.version}, as ${inlineCode([...new Set(options)].join(' '))}`,
    `Modelled release: ${release}, with ${active.length > 0 ? `the defects ${active.join(', ')}` : 'no defect'}. ${caveat ?? ''}`.trim(),
    `Browser: ${named(browser)}`,
  ];
  return ['### Versions', items.map((item) => `- ${item}`).join('\n')];
}

function graphText(run: RunFacts | undefined): string {
  const builds = run?.builds.filter(({ graph }) => graph.length > 0) ?? [];
  return builds
    .map(({ command, graph }) => (builds.length > 1 ? `# ${command}\n` : '') + foldedGraphText(graph))
    .join('\n');
}

function folded(summary: string, what: string, text: string): Part[] {
  return text === '' ? [] : [`<details><summary>${summary}</summary>`, { what, language: 'text', text }, '</details>'];
}
