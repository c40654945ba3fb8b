/** What a link holds once it is decompressed: a line of JSON, and then the bytes of each file, with nothing escaped. */
import * as v from 'valibot';
import manifest from '../../package.json' with { type: 'json' };
import { concatBytes, decodeText, encodeText } from '../formats/bytes.ts';
import { contentsOf, type Project } from '../project/project.ts';
import { ProjectSchema } from '../project/schema.ts';
import { type LinkError, mangledLink, newerLink, oversizedLink } from './link-error.ts';

export interface LinkState {
  readonly project: Project;
  /** The device picker's value for ONEAPI_DEVICE_SELECTOR, or empty. */
  readonly device: string;
  /** Whether to run under the checker. */
  readonly check: boolean;
  /** Where the sender was looking: `pane`, `file` and so on. The page ignores what it does not know. */
  readonly view: Readonly<Record<string, string>>;
}

export interface OpenedLink extends LinkState {
  readonly syclpadVersion: string;
}

export const MAX_FILES = 1000;
const NEWLINE = 10;

const Sizes = v.array(v.tuple([v.string(), v.pipe(v.number(), v.safeInteger(), v.minValue(0))]));

/** The keys that are not listed here are the project's own. */
const HeadSchema = v.looseObject({
  syclpad: v.pipe(v.string(), v.regex(/^\d+\.\d+\.\d+[\w.+-]{0,40}$/)),
  files: Sizes,
  dataFiles: v.optional(Sizes, []),
  device: v.optional(v.pipe(v.string(), v.maxLength(200)), ''),
  check: v.optional(v.boolean(), false),
  view: v.optional(v.record(v.string(), v.string()), {}),
});

export function encodeContent({ project, device, check, view }: LinkState): Uint8Array {
  const contents = contentsOf(project);
  checkFileCount(contents.size);
  const sizesOf = (files: readonly { readonly name: string }[]): unknown[] =>
    files.map(({ name }) => [name, contents.get(name)?.length]);
  // Key by key, so that nothing which a project gains later can slip into a link unasked.
  const { command, programArguments, input, toolchain, machine, notes, expectedOutput, timeLimitSeconds } = project;
  const entries = Object.entries({
    ...{ syclpad: manifest.version, toolchain, view, files: sizesOf(project.files), command },
    ...{ dataFiles: sizesOf(project.dataFiles), device, check, timeLimitSeconds },
    ...{ programArguments, input, machine, notes, expectedOutput },
  });
  const head = Object.fromEntries(entries.filter(([key, value]) => key === 'command' || !isEmpty(value)));
  return concatBytes([encodeText(`${JSON.stringify(head)}\n`), ...contents.values()]);
}

export function decodeContent(content: Uint8Array): OpenedLink {
  let position = content.indexOf(NEWLINE) + 1;
  const head = v.safeParse(v.pipe(v.string(), v.parseJson(), HeadSchema), decodeText(content.subarray(0, position)));
  if (!head.success) throw mangledLink('it holds no project');
  const { syclpad: syclpadVersion, files, dataFiles, device, check, view, ...settings } = head.output;
  checkFileCount(files.length + dataFiles.length);

  const take = (size: number): Uint8Array => content.slice(position, (position += size));
  const keepingMarks = new TextDecoder('utf-8', { ignoreBOM: true });
  const project = v.safeParse(ProjectSchema, {
    ...settings,
    files: files.map(([name, size]) => ({ name, text: keepingMarks.decode(take(size)) })),
    dataFiles: dataFiles.map(([name, size]) => ({ name, bytes: take(size) })),
  });
  if (position !== content.length) throw mangledLink('its files are not of the sizes that it states');
  if (!project.success) throw refusal(syclpadVersion, project.issues[0]);
  return { project: project.output, device, check, view, syclpadVersion };
}

/** What to tell someone who has opened a link that a later syclpad made. */
export function versionCaveat({ syclpadVersion }: OpenedLink): string | undefined {
  if (!isNewer(syclpadVersion)) return undefined;
  return `this link comes from a newer version of syclpad, ${syclpadVersion}, and may behave differently in ${manifest.version}`;
}

function refusal(version: string, issue: v.BaseIssue<unknown>): LinkError {
  const part = v.getDotPath(issue);
  if (isNewer(version))
    return newerLink(`${version} made it, and ${manifest.version} cannot read its ${part ?? 'files'}`);
  return mangledLink(part === null ? issue.message : `its ${part} is not valid`);
}

function isNewer(version: string): boolean {
  return version.localeCompare(manifest.version, 'en', { numeric: true }) > 0;
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}

export function checkFileCount(count: number): void {
  if (count > MAX_FILES) throw oversizedLink(`it has ${count} files, and the limit is ${MAX_FILES}`);
}
