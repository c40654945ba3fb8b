/**
 * Runs the front end, or finds a pass that will do. Which files a pass reads is known only afterwards, so the cache
 * holds two things: under the source and its options, the files that recent passes read; and under those files'
 * contents, each pass's result.
 */
import { type FrontEndOptions, type FrontEndResult, runFrontEnd } from '../../compile/front-end.ts';
import { decodeText } from '../../formats/bytes.ts';
import type { SourceFiles } from '../../toolchain/files.ts';
import { hashOf } from '../../toolchain/hash.ts';
import type { SourceInput } from '../command/command.ts';
import { macrosOf, type Target } from '../command/targets.ts';
import type { Job } from './session.ts';

/**
 * Each path that a pass tried, with what was there. The misses count: a new header may hide an old one. A folder's
 * path ends in a slash, and it has no bytes.
 */
type Reads = ReadonlyMap<string, Uint8Array | undefined>;

const REMEMBERED_PATH_LISTS = 8;

export function frontEndPass(job: Job, source: SourceInput, target: Target | undefined): Promise<FrontEndResult> {
  // One source's passes wait for each other, since the first usually serves the rest. So does its failure.
  const { passes } = job.session;
  const id = `${source.language} ${source.name}`;
  const pass = Promise.resolve(passes.get(id)).then(() => findOrRun(job, source, target));
  passes.set(id, pass);
  return pass;
}

async function findOrRun(
  job: Job,
  { name, language }: SourceInput,
  target: Target | undefined,
): Promise<FrontEndResult> {
  const { build, files, cache, stages } = job.session;
  const common: FrontEndOptions = {
    language,
    sycl: build.sycl && language === 'c++',
    standard: build.standards[language],
    flags: build.frontEndFlags,
  };
  const deviceMacros = target ? macrosOf(target) : [];
  const sourceKey = await hashOf('front end', files.workingDirectory, name, JSON.stringify(common));
  const keyOf = (reads: Reads): Promise<string> =>
    hashOf(
      sourceKey,
      mentionedMacros(deviceMacros, reads, common.flags).join(' '),
      ...[...reads].flatMap(([path, bytes]) => (bytes ? [`+${path}`, bytes] : [`-${path}`])),
    );

  const pathLists = (cache.get(sourceKey)?.value ?? []) as readonly (readonly string[])[];
  for (const paths of pathLists) {
    const known = job.reuse<FrontEndResult>(await keyOf(new Map(paths.map((path) => [path, lookAt(files, path)]))));
    if (known) return known;
  }

  const reads = new Map<string, Uint8Array | undefined>();
  const recording = recordReads(files, reads);
  job.session.frontEndPasses++;
  const entry = await job.runAfresh({
    run: (context) => runFrontEnd({ ...context, files: recording }, name, { ...common, deviceMacros }),
    size: ({ hostIr, deviceIr }) => hostIr.length + deviceIr.length,
  });
  for (const path of entry.value.dependencies) recording.read(path);

  const key = await keyOf(reads);
  cache.set(key, entry);
  stages.set(key, Promise.resolve(entry.value));
  const paths = [...reads.keys()];
  const lists = [paths, ...pathLists.filter((list) => list.join() !== paths.join())].slice(0, REMEMBERED_PATH_LISTS);
  cache.set(sourceKey, { value: lists, messages: [], size: lists.join().length });
  return entry.value;
}

/** Each file is read once, so the key describes what the pass saw even if the disk changes meanwhile. */
function recordReads(files: SourceFiles, reads: Map<string, Uint8Array | undefined>): SourceFiles {
  const read = (path: string): Uint8Array | undefined => {
    if (!reads.has(path)) reads.set(path, lookAt(files, path));
    return reads.get(path);
  };
  return { workingDirectory: files.workingDirectory, read, isDirectory: (path) => read(`${path}/`) !== undefined };
}

function lookAt(files: SourceFiles, path: string): Uint8Array | undefined {
  if (path === '/' || !path.endsWith('/')) return files.read(path);
  return files.isDirectory(path.slice(0, -1)) ? new Uint8Array() : undefined;
}

/** A macro that nothing mentions cannot change the result, so targets that differ only in those share a pass. */
function mentionedMacros(macros: readonly string[], reads: Reads, flags: readonly string[]): string[] {
  const texts = [...flags, ...[...reads.values()].flatMap((bytes) => (bytes ? decodeText(bytes) : []))];
  return macros.filter((macro) => texts.some((text) => text.includes(macro.replace(/=.*/, ''))));
}
