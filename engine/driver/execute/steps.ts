/** What is done for each kind of node. */
import { readDeviceUnit } from '../../compile/device-unit.ts';
import { compileCheckedHostObject, compileHostObject } from '../../compile/host-object.ts';
import { present } from '../../expect.ts';
import { type ObjectFile, writeImageObject } from '../../formats/object-file.ts';
import { resolvePath } from '../../toolchain/files.ts';
import type { SourceInput } from '../command/command.ts';
import { bundleIdOf } from '../command/targets.ts';
import type { Action, Role } from '../graph/action.ts';
import { stemOf } from '../graph/sources.ts';
import { type Artifact, pick } from './artifacts.ts';
import { frontEndPass } from './front-end-pass.ts';
import { IMAGE_GENERATORS } from './image-generators.ts';
import {
  generateImages,
  imagesIn,
  linkDevice,
  linkEveryTarget,
  linkHost,
  modulesOf,
  requireUsedMembers,
} from './links.ts';
import { objectBytes } from './outputs.ts';
import type { Job } from './session.ts';

type Outputs = readonly Artifact[];

export interface Step {
  /** One sentence: what the node is for in DPC++, and what syclpad does for it. */
  readonly description: string | ((action: Action) => string);
  /** The node's status when it runs no stage of the compiler. */
  readonly status: 'ran' | 'shared' | 'modelled';
  /** Absent when the node passes its inputs on. */
  readonly run?: (job: Job, action: Action, inputs: Outputs) => Promise<Outputs> | Outputs;
}

function runs(description: Step['description'], run?: Step['run']): Step {
  return { description, status: 'ran', run };
}

function shared(description: string): Step {
  return { description, status: 'shared' };
}

function modelled(description: Step['description']): Step {
  return { description, status: 'modelled' };
}

function sourceOf({ origin }: Action): SourceInput {
  return present(origin?.kind === 'source' ? origin : undefined, "a node's source");
}

/** One source's host object with its device IR. */
function joinHalves(inputs: Outputs): ObjectFile {
  const { object } = present(pick(inputs, 'object')[0]);
  return { ...object, deviceIr: new Map(pick(inputs, 'device-ir').map(({ target, ir }) => [target, ir])) };
}

async function linkWithImages(job: Job, _action: Action, inputs: Outputs): Promise<Outputs> {
  return [await linkHost(job, inputs), ...pick(inputs, 'image')];
}

function describeVendorTool({ kind, type, target }: Action): string {
  if (type === 'cuda-fatbin') {
    return "Packs the PTX and the cubin into the fatbin that NVIDIA's driver loads; syclpad writes one, of the PTX alone, as it wraps the image.";
  }
  const job =
    kind === 'backend-compiler'
      ? `Compiles SPIR-V ahead of time for an Intel ${target?.family === 'intel-gpu' ? 'GPU' : 'CPU'}`
      : kind === 'assembler'
        ? "Assembles the GPU's machine code"
        : type === 'image'
          ? 'Links the machine code into a code object'
          : 'Packs the code into the fat binary that the GPU driver loads';
  return `${job}, which takes the vendor's own tool; syclpad passes the image on unchanged.`;
}

export const STEPS: Record<Role, Step> = {
  source: runs(
    'A source file, which DPC++ compiles once for the host and once for each target.',
    ({ session: { files } }, action) => {
      const { name } = sourceOf(action);
      const bytes = files.read(resolvePath(files.workingDirectory, name));
      return bytes ? [{ kind: 'source', name, bytes }] : [];
    },
  ),
  'linked-file': runs('An object, a library or a linker option from the command line.', (_job, { origin }) =>
    origin && origin.kind !== 'source'
      ? origin.objects.map((object) => ({ kind: 'object', object, required: origin.whole }))
      : [],
  ),
  'device-library': modelled("One of DPC++'s device libraries; syclpad links a single library of its own instead."),
  'unbundle-library': modelled(
    "Takes one target's code out of a device library, which this release ships as a bundle.",
  ),
  'append-footer': modelled(
    "Copies the source with a footer that names its specialization constants; syclpad's headers need none.",
  ),
  preprocess: shared('Expands includes and macros, which clang does as part of the compiler step.'),

  'compile-device': runs(
    'Compiles the kernels to LLVM IR; one clang pass serves the host and every target, unless the source tests a device macro.',
    async (job, action) => {
      const target = present(action.target);
      const source = sourceOf(action);
      if (source.language === 'c') return [];
      const { deviceIr } = await frontEndPass(job, source, target);
      return [{ kind: 'device-ir', ir: deviceIr, target: bundleIdOf(target) }];
    },
  ),
  'compile-host': runs(
    'Compiles the host code to LLVM IR, in the same clang pass as the kernels.',
    async (job, action) => {
      const source = sourceOf(action);
      const target = source.language === 'c++' ? job.session.build.targets[0] : undefined;
      const { hostIr, deviceIr } = await frontEndPass(job, source, target);
      if (!target && readDeviceUnit(deviceIr).kernels.length > 0) {
        job.session.log.warn('target', `without -fsycl the kernels of ${source.name} are left out, so they cannot run`);
      }
      return [{ kind: 'host-ir', ir: hostIr }];
    },
  ),
  'await-device': runs('Makes the host side wait for the device side, whose results it needs; no tool runs.'),
  'hand-over': runs("Labels a result with its target and hands it to the host's side; no tool runs."),
  'keep-ir': shared('Leaves the device code as LLVM IR, since the new driver generates code only when it links.'),
  'generate-host': runs(
    'Optimises the host code and generates machine code, which here is a WebAssembly object.',
    async (job, action, inputs) => {
      const { ir } = present(pick(inputs, 'host-ir')[0]);
      const { level, check } = job.session.build;
      const host = await job.run<Uint8Array>({
        key: [check ? 'checked host object' : 'host object', level, ir],
        run: (context) => (check ? compileCheckedHostObject : compileHostObject)(context, ir, level),
        size: ({ length }) => length,
      });
      const object = { name: `${stemOf(sourceOf(action))}.o`, host, deviceIr: new Map(), images: [] };
      return [{ kind: 'object', object, required: true }, ...pick(inputs, 'device-ir')];
    },
  ),
  'assemble-host': shared('Turns assembly into an object, which the back end has already written directly.'),

  bundle: runs(
    "Packs the host object and each target's IR into one file, an offload bundle.",
    (_job, _action, inputs) => [{ kind: 'file', bytes: objectBytes(joinHalves(inputs)) }],
  ),
  package: modelled("Packs each target's IR into an offload binary; syclpad uses an offload bundle with both drivers."),
  embed: runs('Writes the host object with the device code inside it.', (_job, _action, inputs) => [
    { kind: 'object', object: joinHalves(inputs), required: true },
  ]),
  unbundle: shared("Takes the host object and each target's IR out of a bundle, which was done as the file was read."),
  'convert-spirv': modelled(
    "Turns device code that was stored as SPIR-V back into IR; syclpad's objects always hold IR.",
  ),
  'trial-link': runs(
    "Finds which members of the archives the host code uses; syclpad reads the objects' symbol tables for it.",
    (job, _action, inputs) => requireUsedMembers(job, inputs),
  ),
  'find-dependencies': shared("Tells each target's link which members' kernels are wanted, as the trial link found."),

  'gather-device': shared('Joins the device code of all inputs, which syclpad does in the link with the library.'),
  'gather-libraries': modelled("Joins DPC++'s device libraries, for which syclpad's own library stands in."),
  'link-device': runs(
    'Links the kernels with each other and with the device library, and checks that all they call is defined.',
    (job, { target }, inputs) => linkDevice(job, inputs, present(target)),
  ),
  'post-link': runs(
    'Splits the device code into modules, optimises each, and records what its kernels need of a device.',
    async (job, { target }, inputs) => {
      const modules = await modulesOf(job, inputs, present(target));
      return [...inputs, ...modules.map(({ program: { module } }): Artifact => ({ kind: 'module', module }))];
    },
  ),
  'edit-table': modelled("Keeps track of each module's temporary files between tools; syclpad holds them in memory."),
  'generate-image': runs(
    ({ target }) => IMAGE_GENERATORS[present(target).family].description,
    (job, { target }, inputs) => generateImages(job, inputs, present(target)),
  ),
  'vendor-tool': modelled(describeVendorTool),
  'native-object': shared('Turns the kernels into an object, which the back end has already written directly.'),
  wrap: shared('Wraps the images so that the runtime finds them, which syclpad does as it writes the output.'),
  'wrap-all': runs(
    'Wraps the images of every target in an object that any later link can take.',
    (_job, _action, inputs) => [{ kind: 'file', bytes: writeImageObject(imagesIn(inputs)) }, ...pick(inputs, 'image')],
  ),
  'compile-wrapper': shared('Compiles the wrapper, which syclpad has already written as an object.'),
  'pack-libraries': modelled('Gathers the host libraries of a device link; syclpad leaves them for the final link.'),

  'link-program': runs(
    'Links the host code with the C++ and SYCL libraries, using wasm-ld.',
    async (job, _action, inputs) => [await linkHost(job, inputs), ...inputs],
  ),
  'attach-images': runs("Labels each target's wrapped images, and hands them to the host's link.", linkWithImages),
  'link-host': runs(
    'Links the host code with the C++ and SYCL libraries, using wasm-ld, and adds the images to the executable.',
    linkWithImages,
  ),
  'link-everything': runs(
    "Does the whole link in one step: each target's device link and images, and then the host link.",
    async (job, _action, inputs) => {
      const images = await linkEveryTarget(job, inputs);
      if (job.session.build.goal === 'device-link') {
        return [{ kind: 'file', bytes: writeImageObject(imagesIn(images)) }, ...images];
      }
      return [await linkHost(job, [...inputs, ...images]), ...images];
    },
  ),
};
