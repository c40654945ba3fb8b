/** Looks at a command's input files, since the graph depends on what objects and archives hold. */
import { DiagnosticError } from '../diagnostic.ts';
import { isArchive, type ObjectFile, readObjects } from '../formats/object-file.ts';
import { hasDefect, RELEASES, type ReleaseInfo } from '../releases.ts';
import { resolvePath, type SourceFiles } from '../toolchain/files.ts';
import type { Command, LinkerInput, SourceInput } from './command/command.ts';
import { type Messages, whyOdd } from './command/messages.ts';
import { bundleIdOf, isVendorGpu, SPIR64, type Target } from './command/targets.ts';
import { bindArchitectures } from './defects/architectures.ts';
import { defectNote } from './defects/defect-note.ts';
import type { BuildOptions } from './result.ts';

export interface LinkedInput {
  /** `other` is an option, or a library that is not among the user's files. */
  readonly kind: 'object' | 'archive' | 'other';
  /** As the host link names it. */
  readonly name: string;
  /** Where it was found: not its name, for a library. */
  readonly path: string;
  readonly objects: readonly ObjectFile[];
  readonly hasDeviceCode: boolean;
  /** Every object is linked, and not only those that define something needed. */
  readonly whole: boolean;
}

export type Input = SourceInput | LinkedInput;

/** A command whose inputs have been found and read. */
export interface Build extends Omit<Command, 'inputs'>, BuildOptions {
  readonly inputs: readonly Input[];
  /** The release whose rules make the graph. */
  readonly shape: ReleaseInfo['graphShape'];
}

/** What every program is linked with, or has no use for. */
const SYSTEM_LIBRARY = /^(c|m|dl|rt|pthread|atomic|stdc\+\+(fs)?|c\+\+(abi)?|sycl\d*|OpenCL|ze_loader|cuda(rt)?)$/;

export function resolveInputs(command: Command, options: BuildOptions, files: SourceFiles, messages: Messages): Build {
  const read = (path: string): Uint8Array | undefined => files.read(resolvePath(files.workingDirectory, path));
  // A graph can be printed for files that are not at hand, as those of a bug report are not.
  const complain = (message: string): void => messages.add(command.print ? 'warning' : 'error', message);

  const load = ({ kind, name, whole }: LinkerInput): LinkedInput => {
    const path = kind === 'file' ? name : kind === 'library' ? findLibrary(name, command, read, messages) : undefined;
    if (path === undefined) return { kind: 'other', name, path: name, objects: [], hasDeviceCode: false, whole };
    const bytes = read(path);
    if (!bytes) complain(`no such file or directory: '${path}'${whyOdd(path)}`);
    const objects = bytes && tryToRead(bytes, path, complain);
    const archive = objects ? isArchive(bytes) : path.endsWith('.a');
    return {
      kind: archive ? 'archive' : 'object',
      name,
      path,
      objects: objects ?? [],
      hasDeviceCode: objects?.some(({ deviceIr }) => deviceIr.size > 0) ?? true,
      whole: whole || !archive,
    };
  };

  const inputs = command.inputs.map((input) => {
    if (input.kind !== 'source') return load(input);
    if (!read(input.name)) complain(`no such file or directory: '${input.name}'${whyOdd(input.name)}`);
    return input;
  });
  const fatObjects = inputs
    .flatMap((input) => (input.kind === 'source' ? [] : input.objects))
    .filter(({ deviceIr }) => deviceIr.size > 0);
  const shape = command.newDriver ? '2025.3' : RELEASES[options.toolchain.release].graphShape;
  const build = { ...command, ...options, inputs, shape, targets: bindArchitectures(command, options.toolchain) };
  warnOfMissingTargets(build, fatObjects, messages);
  return { ...build, targets: [...build.targets, ...impliedTargets(command, fatObjects)] };
}

function tryToRead(bytes: Uint8Array, path: string, complain: (message: string) => void): ObjectFile[] | undefined {
  try {
    return readObjects(bytes, path);
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    for (const { message } of error.diagnostics) complain(message);
    return undefined;
  }
}

function findLibrary(
  name: string,
  { libraryFolders }: Command,
  read: (path: string) => Uint8Array | undefined,
  messages: Messages,
): string | undefined {
  if (SYSTEM_LIBRARY.test(name)) {
    messages.add('note', `'-l${name}' has no effect here: the C, C++ and SYCL libraries are always linked`);
    return undefined;
  }
  const fileName = name.startsWith(':') ? name.slice(1) : `lib${name}.a`;
  const path = libraryFolders.map((folder) => `${folder}/${fileName}`).find(read);
  if (path === undefined) messages.add('warning', `'-l${name}' is ignored: no folder given with -L has ${fileName}`);
  return path;
}

function warnOfMissingTargets({ targets, toolchain }: Build, objects: readonly ObjectFile[], messages: Messages): void {
  for (const { deviceIr } of objects) {
    for (const target of targets) {
      const expected = hasDefect(toolchain, 'target-warning-arch') ? target.triple : bundleIdOf(target);
      if (deviceIr.has(expected)) continue;
      const found = [...deviceIr.keys()].join(', ');
      messages.add(
        'warning',
        `linked binaries do not contain expected '${expected}' target; found targets: '${found}' [-Wsycl-target]`,
        ...(deviceIr.has(bundleIdOf(target)) ? [defectNote('target-warning-arch')] : []),
      );
    }
  }
}

/** DPC++ adds spir64 when an object holds it, unless a target is for NVIDIA or AMD. */
function impliedTargets({ targets, newDriver }: Command, objects: readonly ObjectFile[]): Target[] {
  const excluded = targets.some((target) => target.family === 'spir' || isVendorGpu(target));
  if (targets.length === 0 || newDriver || excluded) return [];
  return objects.some(({ deviceIr }) => deviceIr.has(bundleIdOf(SPIR64))) ? [SPIR64] : [];
}
