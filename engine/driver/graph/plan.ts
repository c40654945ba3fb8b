/** DPC++'s action graph for a command. Nothing here reads a file or runs a tool. */
import { present } from '../../expect.ts';
import type { SourceInput } from '../command/command.ts';
import { bundleIdOf, isSpir, type Target } from '../command/targets.ts';
import type { Build, LinkedInput } from '../inputs.ts';
import { type Action, Lane, NO_LANE, type Root } from './action.ts';
import { planDeviceLink } from './device-link.ts';
import { assembleHost, compileDevices, compileHost, hostLaneOf, stemOf } from './sources.ts';

/** One input of a link, as the host's link takes it and as each target's does. */
interface Halves {
  readonly host: Action;
  readonly device: (target: Target) => Action | undefined;
}

export function planBuild(build: Build): Root[] {
  const sources = build.inputs.filter((input) => input.kind === 'source');
  switch (build.goal) {
    case 'syntax':
      return sources.flatMap((source) => planSyntaxCheck(build, source));
    case 'device-ir':
      return sources.flatMap((source) => planDeviceOnly(build, source));
    case 'object':
      return sources.map((source) => ({
        action: planObject(build, source),
        output: build.output ?? `${stemOf(source)}.o`,
      }));
    case 'device-link':
    case 'executable':
      return planLink(build);
  }
}

function laneOfDevice(action: Action): Lane {
  return Lane.of(present(action.target));
}

function handOver(action: Action): Action {
  return laneOfDevice(action).handOver(action);
}

/** The new driver has a back-end step for device code too, which leaves it as IR. */
function keepIr(compiled: Action): Action {
  return laneOfDevice(compiled).step('keep-ir', 'backend', 'ir', compiled);
}

function planSyntaxCheck(build: Build, source: SourceInput): Root[] {
  const devices = compileDevices(build, source);
  if (build.newDriver && devices.length > 0) {
    const host = compileHost(build, source, []);
    return [{ action: hostLaneOf(build).step('await-device', 'offload', 'none', host, ...devices) }];
  }
  return [compileHost(build, source, devices), ...devices.map(handOver)].map((action) => ({ action }));
}

function planDeviceOnly(build: Build, source: SourceInput): Root[] {
  return compileDevices(build, source).map((compiled) => ({
    action: build.newDriver ? laneOfDevice(compiled).handOver(keepIr(compiled), 'none') : handOver(compiled),
    output: build.output ?? `${stemOf(source)}-sycl-${bundleIdOf(present(compiled.target))}.ll`,
  }));
}

function planObject(build: Build, source: SourceInput): Action {
  const host = hostLaneOf(build);
  const devices = compileDevices(build, source);
  if (devices.length === 0) return assembleHost(build, compileHost(build, source, []));
  if (!build.newDriver) {
    const object = assembleHost(build, compileHost(build, source, devices));
    return host.step('bundle', 'clang-offload-bundler', 'object', ...devices.map(handOver), object);
  }
  const entries = devices.map((compiled) => handOver(keepIr(compiled)));
  const packaged = new Lane({ side: 'device' }).step('package', 'clang-offload-packager', 'image', ...entries);
  return assembleHost(
    build,
    host.step('await-device', 'offload', 'ir', compileHost(build, source, []), packaged),
    'embed',
  );
}

function planLink(build: Build): Root[] {
  const output = build.output ?? 'a.out';
  if (build.sycl && !build.newDriver) return planOffloadLink(build, output);
  const host = hostLaneOf(build);
  const objects = build.inputs.map((input) =>
    input.kind === 'source' ? planObject(build, input) : host.input('linked-file', input.name, 'object', input),
  );
  const action = build.sycl
    ? host.step('link-everything', 'clang-linker-wrapper', 'image', ...objects)
    : host.step('link-host', 'linker', 'image', ...objects);
  return [{ action, output }];
}

/** The driver itself links each target's device code, and then the host's. */
function planOffloadLink(build: Build, output: string): Root[] {
  const host = hostLaneOf(build);
  const halves = build.inputs.map((input) =>
    input.kind === 'source' ? splitSource(build, input) : splitFile(build, input),
  );
  const hostInputs = halves.map((half) => half.host);
  // -fsycl-link compiles no host code, so its trial link has only the libraries to go by.
  const tried = build.goal === 'executable' ? hostInputs : hostInputs.filter(({ role }) => role === 'linked-file');
  const archives = planArchives(build, tried);
  const images = build.targets.flatMap((target) => {
    const code = [...halves.flatMap(({ device }) => device(target) ?? []), ...archives];
    return code.length > 0 ? planDeviceLink(build, target, code) : [];
  });
  if (build.shape !== '2025.3' && images.length > 0) {
    if (build.goal === 'device-link')
      return [{ action: host.step('wrap-all', 'offload', 'object', ...images), output }];
    const program = host.step('link-program', 'linker', 'image', ...hostInputs);
    return [{ action: host.step('attach-images', 'offload', 'image', program, ...images), output }];
  }
  if (build.goal === 'executable') {
    return [{ action: host.step('link-host', 'linker', 'image', ...hostInputs, ...images), output }];
  }

  const wrapper = host.step('wrap-all', 'clang-offload-wrapper', 'ir', ...images);
  const assembly = host.step('compile-wrapper', 'backend', 'assembler', wrapper);
  const leftOver = tried.length > 0 ? [{ action: host.step('pack-libraries', 'linker', 'archive', ...tried) }] : [];
  return [{ action: host.step('compile-wrapper', 'assembler', 'object', assembly), output }, ...leftOver];
}

function splitSource(build: Build, source: SourceInput): Halves {
  const devices = compileDevices(build, source);
  return {
    host: assembleHost(build, compileHost(build, source, devices)),
    device: (target) => devices.find((compiled) => compiled.target === target),
  };
}

function splitFile(build: Build, input: LinkedInput): Halves {
  const lane = build.goal === 'device-link' && input.kind === 'object' ? NO_LANE : hostLaneOf(build);
  const file = lane.input('linked-file', input.name, 'object', input);
  if (input.kind !== 'object') return { host: file, device: () => undefined };
  const unbundled = lane.step('unbundle', 'clang-offload-unbundler', 'object', file);
  return { host: unbundled, device: () => unbundled };
}

/** A trial link of the host code finds which members of the archives are used; their device code comes along. */
function planArchives(build: Build, hostInputs: readonly Action[]): Action[] {
  const archives = build.inputs.filter(
    (input): input is LinkedInput => input.kind === 'archive' && input.hasDeviceCode,
  );
  if (archives.length === 0) return [];
  const host = hostLaneOf(build);
  const trial = host.step('trial-link', 'linker', 'host_dep_image', ...hostInputs);
  const hasSpir = build.targets.some(isSpir);
  const unbundled = archives.map((archive) => {
    const file = NO_LANE.input('linked-file', archive.path, 'archive', archive);
    return NO_LANE.step('unbundle', 'clang-offload-unbundler', hasSpir ? 'tempfilelist' : 'archive', file);
  });
  if (!build.relocatableDeviceCode) return unbundled;
  return [host.step('find-dependencies', 'clang-offload-deps', 'ir', trial), ...unbundled];
}
