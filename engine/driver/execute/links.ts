/** The work of the device link and of the host link, which the two drivers spread over their nodes differently. */
import { type LinkedDeviceCode, linkDeviceCode } from '../../compile/link-device.ts';
import { linkHostProgram } from '../../compile/link-host.ts';
import { writeExecutable } from '../../formats/executable.ts';
import type { DeviceImage } from '../../formats/image.ts';
import { hasDefect } from '../../releases.ts';
import { bundleIdOf, isSpir, laneOf, shortNameOf, type Target } from '../command/targets.ts';
import { withAssertHelper } from '../defects/assert-helper.ts';
import { refuseRunTimeMemmove } from '../defects/memmove-length.ts';
import { type Artifact, type ArtifactOf, pick } from './artifacts.ts';
import { type DeviceModule, splitModules } from './device-module.ts';
import { IMAGE_GENERATORS } from './image-generators.ts';
import { deviceIrToLink, hostObjectsToLink } from './members.ts';
import type { Job } from './session.ts';

/** Nothing, when no input has code for the target. */
export async function linkDevice(
  job: Job,
  inputs: readonly Artifact[],
  target: Target,
): Promise<ArtifactOf<'linked'>[]> {
  // Without relocatable device code there is no trial link to say which members of an archive are used.
  const code = job.session.build.relocatableDeviceCode ? inputs : inputs.map(asRequired);
  const irs = deviceIrToLink(code, bundleIdOf(target));
  if (irs.length === 0) return [];
  const linked = await job.run<LinkedDeviceCode>({
    key: ['link device', ...irs],
    run: (context) => linkDeviceCode(context, irs),
    size: ({ ir }) => ir.length,
  });
  return [{ kind: 'linked', code: linked }];
}

function asRequired(artifact: Artifact): Artifact {
  return artifact.kind === 'object' ? { ...artifact, required: true } : artifact;
}

/** The optimised modules of a target's code. Where the graph has no link before the node, it links the code too. */
export async function modulesOf(job: Job, inputs: readonly Artifact[], target: Target): Promise<DeviceModule[]> {
  const given = pick(inputs, 'linked');
  const linked = given.length > 0 ? given : await linkDevice(job, inputs, target);
  return (await Promise.all(linked.map(({ code }) => splitModules(job, code)))).flat();
}

export async function generateImages(
  job: Job,
  inputs: readonly Artifact[],
  target: Target,
): Promise<ArtifactOf<'image'>[]> {
  const generator = IMAGE_GENERATORS[target.family];
  if (generator.warning) {
    const message = `no code is generated for '${laneOf(target)}', so only a simulated device can run its image: ${generator.warning}`;
    job.session.log.warn('target', message);
  }
  const { toolchain } = job.session.build;
  const modules = await modulesOf(job, inputs, target);
  if (isSpir(target) && hasDefect(toolchain, 'memmove-length')) {
    for (const { program } of modules) refuseRunTimeMemmove(program);
  }
  const images = await Promise.all(
    modules.map(async (module) => {
      const { kernels, constants } = module.program;
      const common = { target: shortNameOf(target), architecture: target.architecture, kernels, constants };
      // A checked run takes every image to the host device.
      const wasm = job.session.build.check && target.family === 'wgsl' ? await module.wasm() : undefined;
      return (await generator.generate(module, target)).map((contents) => ({
        ...common,
        ...(wasm && { wasm }),
        entries: (contents.kernels ?? kernels).map(({ name }) => name),
        ...contents,
      }));
    }),
  );
  return withAssertHelper(images.flat(), target, toolchain).map((image) => ({ kind: 'image', image }));
}

/** Marks the members that host code uses as required, so that each target's link takes their kernels. */
export function requireUsedMembers(job: Job, inputs: readonly Artifact[]): ArtifactOf<'object'>[] {
  // -fsycl-link does not see the final host link, so any member may turn out to be used.
  const used =
    job.session.build.goal === 'device-link'
      ? pick(inputs, 'object').map(({ object }) => object)
      : hostObjectsToLink(inputs);
  return used.map((object) => ({ kind: 'object', object, required: true }));
}

export function imagesIn(artifacts: readonly Artifact[]): DeviceImage[] {
  return pick(artifacts, 'image').map(({ image }) => image);
}

export async function linkHost(job: Job, inputs: readonly Artifact[]): Promise<ArtifactOf<'file'>> {
  const linked = hostObjectsToLink(inputs);
  const objects = linked.flatMap(({ name, host }) => (host ? { name, bytes: host } : []));
  const images = [...linked.flatMap((object) => object.images), ...imagesIn(inputs)];
  const dropped = linked.find(({ deviceIr }) => deviceIr.size > 0);
  if (!job.session.build.sycl && dropped && images.length === 0) {
    const message = `a link without -fsycl drops the device code of ${dropped.name}, so its kernels cannot run`;
    job.session.log.warn('link', message);
  }
  const { check } = job.session.build;
  const program = await job.run<Uint8Array>({
    key: [check ? 'link checked host' : 'link host', ...objects.flatMap(({ name, bytes }) => [name, bytes])],
    run: (context) => linkHostProgram(context, objects, check),
    size: ({ length }) => length,
  });
  return { kind: 'file', bytes: writeExecutable({ program, images, toolchain: job.session.build.toolchain }) };
}

/** All that the new driver leaves to clang-linker-wrapper before the host link. */
export async function linkEveryTarget(job: Job, inputs: readonly Artifact[]): Promise<ArtifactOf<'image'>[]> {
  const { targets, relocatableDeviceCode } = job.session.build;
  const used = requireUsedMembers(job, inputs);
  const units = relocatableDeviceCode ? [[...used, ...inputs]] : used.map((object) => [object]);
  const images = await Promise.all(targets.flatMap((target) => units.map((unit) => generateImages(job, unit, target))));
  return images.flat();
}
