/** A project as a zip: its files, a CMakeLists.txt for DPC++, and a manifest with everything else. */
import { zipSync } from 'fflate';
import * as v from 'valibot';
import syclpad from '../../package.json' with { type: 'json' };
import { errorAt } from '../diagnostic.ts';
import { messageOf } from '../expect.ts';
import { decodeText, encodeText } from '../formats/bytes.ts';
import { contentsOf, type DataFile, type Project } from '../project/project.ts';
import { ProjectSchema } from '../project/schema.ts';
import { decodeSource, strictUtf8 } from '../source/decode.ts';
import { hashOf } from '../toolchain/hash.ts';
import { decodeFile, sortFiles } from './contents.ts';
import { listOf } from './gather.ts';
import { writeCMake } from './write-cmake.ts';

export const MANIFEST = 'syclpad.json';
const CMAKE_FILE = 'CMakeLists.txt';
const FORMAT = 1;
/** Where the files go when one of them has a name that the zip itself needs, or that cannot stand first. */
const INNER_FOLDER = 'project/';

const Manifest = v.looseObject({
  format: v.literal(FORMAT),
  folder: v.picklist(['', INNER_FOLDER]),
  files: v.array(v.string()),
  dataFiles: v.array(v.string()),
  cmakeHash: v.string(),
});

export async function writeProjectZip(project: Project): Promise<Uint8Array> {
  const contents = [...contentsOf(project)];
  const folder = contents.some(([name]) => /^(syclpad\.json|CMakeLists\.txt|__proto__|[a-z]:)(\/|$)/i.test(name))
    ? INNER_FOLDER
    : '';
  const cmake = writeCMake(project, folder);
  const manifest = {
    format: FORMAT,
    syclpad: syclpad.version,
    ...project,
    untrusted: undefined,
    files: project.files.map(({ name }) => name),
    dataFiles: project.dataFiles.map(({ name }) => name),
    folder,
    cmakeHash: await hashOf(cmake),
  };
  return zipSync({
    [MANIFEST]: encodeText(`${JSON.stringify(manifest, undefined, 2)}\n`),
    [CMAKE_FILE]: encodeText(cmake),
    ...Object.fromEntries(contents.map(([name, bytes]) => [folder + name, bytes])),
  });
}

export type ProjectManifest = v.InferOutput<typeof Manifest>;

/** Throws a DiagnosticError if it is damaged or of a later format. */
export function readManifest(bytes: Uint8Array): ProjectManifest {
  let json: unknown;
  try {
    json = JSON.parse(decodeSource(bytes) ?? '');
  } catch (error) {
    throw damaged(messageOf(error));
  }
  if (v.is(v.object({ format: v.pipe(v.number(), v.gtValue(FORMAT)) }), json)) {
    throw errorAt('newer-format', `${MANIFEST} is of format ${json.format}, from a newer syclpad than this one`);
  }
  return checked(Manifest, json);
}

export interface SavedProject {
  readonly project: Project;
  /** The zip's CMakeLists.txt has been changed, and is now one of the project's files. */
  readonly hasOwnCMake: boolean;
  readonly notes: readonly string[];
}

/** The files as they are now count, and not the manifest's list of them, so that edits made elsewhere are kept. */
export async function restoreProject(manifest: ProjectManifest, found: readonly DataFile[]): Promise<SavedProject> {
  const { folder } = manifest;
  const cmake = found.find(({ name }) => name === CMAKE_FILE);
  const isEdited =
    cmake !== undefined && (await hashOf(decodeText(cmake.bytes).replaceAll('\r\n', '\n'))) !== manifest.cmakeHash;
  const others = found.filter((file) => file.name !== MANIFEST && (file !== cmake || isEdited));
  const inside = others.filter(({ name }) => name.startsWith(folder));
  const unread = new Map(inside.map(({ name, bytes }) => [name.slice(folder.length), bytes]));
  const missing: string[] = [];
  const take = (name: string): DataFile[] => {
    const bytes = unread.get(name.normalize());
    if (!unread.delete(name.normalize())) missing.push(name);
    return bytes ? [{ name, bytes }] : [];
  };

  const texts = manifest.files.flatMap(take).map(({ name, bytes }) => {
    const text = strictUtf8(bytes);
    return text === undefined || text.startsWith('\uFEFF') ? decodeFile(name, bytes) : { name, text };
  });
  const data = manifest.dataFiles.flatMap(take);
  const added = Array.from(unread, ([name, bytes]) => decodeFile(name, bytes));
  const outside = others.filter(({ name }) => !name.startsWith(folder));
  const notes = Object.entries({
    'No longer there': missing,
    'Added since the download': added.map(({ name }) => name).filter((name) => folder !== '' || name !== CMAKE_FILE),
    [`Skipped as outside ${folder}`]: outside.map(({ name }) => name),
  });
  return {
    project: checked(ProjectSchema, { ...manifest, ...sortFiles([...texts, ...data, ...added]) }),
    hasOwnCMake: isEdited && folder === '',
    notes: notes.filter(([, names]) => names.length > 0).map(([what, names]) => `${what}: ${listOf(names)}`),
  };
}

function checked<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw damaged(`${v.getDotPath(issue) ?? 'its content'}: ${issue.message}`);
}

function damaged(problem: string): Error {
  return errorAt('damaged-file', `${MANIFEST} cannot be used (${problem.slice(0, 200)})`);
}
