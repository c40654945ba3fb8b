/** From a pasted `-ccc-print-phases` log, of any release, to graphs that can be drawn. */
import { errorAt } from '../../diagnostic.ts';
import { fileNameOf } from '../../toolchain/files.ts';
import { laneOf } from '../command/targets.ts';
import type { ActionReport } from '../result.ts';
import { firstMismatch } from './mismatch.ts';
import { type PhaseLine, readPhaseLines } from './phase-lines.ts';

export const MOST_LOG_CHARACTERS = 1 << 20;
export const MOST_LOG_NODES = 5000;
export const MOST_LOG_EDGES = 10000;

export interface PhasesLog {
  /** A new graph starts wherever the numbers start again. */
  readonly graphs: readonly (readonly ActionReport[])[];
  /** What could not be read, or is missing. */
  readonly warnings: readonly string[];
}

const DEVICE_LIBRARY = /^(libsycl-|devicelib-|libdevice\.|remangled-|libspirv-)/;

const PURPOSES = new Map(
  Object.entries({
    input: 'A file from the command line, or one of the device libraries.',
    'append-footer': 'Copies the source with a footer that the device pass wrote.',
    preprocessor: 'Expands includes and macros.',
    compiler: 'Compiles C++ to LLVM IR.',
    backend: 'Generates code from LLVM IR.',
    assembler: 'Turns assembly into an object.',
    linker: 'Joins its inputs: host objects, device IR, or the parts of a fat binary.',
    offload: 'Says which toolchain and architecture each of its inputs is built with; no tool runs.',
    'sycl-post-link': 'Splits the device code into modules, and records their kernels and properties.',
    'file-table-tform': "Edits the table of each module's temporary files.",
    foreach: 'Runs the steps before it once for each module.',
    'llvm-spirv': 'Translates LLVM IR to SPIR-V.',
    'spirv-to-ir-wrapper': 'Turns device code that was stored as SPIR-V back into IR.',
    'backend-compiler': 'Compiles SPIR-V ahead of time for an Intel device.',
    'clang-offload-bundler': "Packs the host object and each target's code into one file.",
    'clang-offload-unbundler': "Takes the host's or a target's code out of a bundle.",
    'clang-offload-deps': "Tells each target's link which symbols the host code uses.",
    'clang-offload-wrapper': 'Wraps device images in a host object, so that the runtime finds them.',
    'clang-offload-packager': "Packs each target's IR into an offload binary.",
    'clang-linker-wrapper': "Does each target's device link, and then the host link.",
  }),
);

/** Throws a DiagnosticError for a text that is too long, or holds no graph. */
export function readPhases(text: string): PhasesLog {
  if (text.length > MOST_LOG_CHARACTERS)
    throw errorAt('log', `a log may have ${MOST_LOG_CHARACTERS} characters at most`);
  const { lines, damaged } = readPhaseLines(text);
  if (lines.length > MOST_LOG_NODES || lines.flatMap(({ inputs }) => inputs).length > MOST_LOG_EDGES) {
    throw errorAt('log', `a log may have ${MOST_LOG_NODES} nodes and ${MOST_LOG_EDGES} edges at most`);
  }
  if (lines.length === 0) {
    throw errorAt('log', 'this has no line of -ccc-print-phases, such as: 1: preprocessor, {0}, c++-cpp-output');
  }

  const groups: Map<number, PhaseLine>[] = [];
  const missing = new Set<number>();
  lines.forEach((line, index) => {
    const group = (line.id > (lines[index - 1]?.id ?? Infinity) && groups.pop()) || new Map<number, PhaseLine>();
    for (const input of line.inputs) if (!group.has(input) && !damaged.has(input)) missing.add(input);
    groups.push(group.set(line.id, { ...line, inputs: line.inputs.filter((input) => group.has(input)) }));
  });
  const warn = (ids: readonly number[], problem: string): string[] =>
    ids.length > 0 ? [`${problem}: ${ids.slice(0, 20).join(', ')}${ids.length > 20 ? '…' : ''}.`] : [];
  const warnings = [
    ...warn([...damaged], 'These nodes could not be read'),
    ...warn([...missing], 'These nodes are used, but are not in the log'),
  ];
  return { graphs: groups.map(describe), warnings };
}

function describe(nodes: ReadonlyMap<number, PhaseLine>): ActionReport[] {
  const lines = [...nodes.values()];
  const libraries = new Set<number>();
  for (const { id, kind, file, inputs } of lines) {
    const isPassedOn = /unbundler|offload$/.test(kind) && inputs.length === 1 && libraries.has(inputs[0] ?? -1);
    if (isPassedOn || DEVICE_LIBRARY.test(baseName(file ?? ''))) libraries.add(id);
  }
  const lanes = findLanes(nodes, libraries);
  const everyBinding = [...new Map(lines.flatMap(deviceBindings).map((each) => [laneOf(each), each])).values()];
  return lines.map((line) => ({
    id: line.id,
    kind: line.kind,
    inputs: line.inputs,
    outputType: line.type,
    file: line.file && baseName(line.file),
    lane:
      lanes.get(line.id) ??
      (line.isDevice && !line.kind.endsWith('packager') ? laneOf({ ...line, triple: 'device' }) : 'host'),
    isDeviceLibrary: libraries.has(line.id),
    status: 'listed',
    description: PURPOSES.get(line.kind) ?? 'A step that syclpad does not know.',
    bindings: deviceBindings(line).map(laneOf),
    mismatch: libraries.has(line.id) ? undefined : firstMismatch(deviceBindings(line), everyBinding),
    ms: 0,
    files: [],
  }));
}

/** The new driver labels its package of every target's code with the host's triple. */
function deviceBindings({ bindings }: PhaseLine): PhaseLine['bindings'] {
  return bindings.filter(({ triple }) => !/^(x86_64|aarch64)-/.test(triple));
}

function baseName(path: string): string {
  return fileNameOf(path.replaceAll('\\', '/'));
}

/** Only `offload` nodes name triples, so each other device node takes the triple of one that it leads to. */
function findLanes(nodes: ReadonlyMap<number, PhaseLine>, libraries: ReadonlySet<number>): Map<number, string> {
  const lanes = new Map<number, string>();
  const offloads = [...nodes.values()].filter(({ kind }) => kind === 'offload').reverse();
  // The node that makes the host's compiler wait is the one that can be wrong, so it has the last word.
  const isWait = ({ type }: PhaseLine): number => Number(type.includes('cpp'));
  for (const offload of offloads.sort((a, b) => isWait(a) - isWait(b))) {
    for (const { input, triple, architecture } of deviceBindings(offload)) {
      const pending = offload.isDevice ? [offload.id] : [input];
      for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
        const node = nodes.get(id);
        if (!node || lanes.has(id) || !(node.isDevice || libraries.has(id))) continue;
        const own = node.kind === 'offload' || libraries.has(id) ? architecture : node.architecture;
        lanes.set(id, laneOf({ triple, architecture: own }));
        pending.push(...node.inputs);
      }
    }
  }
  return lanes;
}
