/** The scores that each release's standard selectors give. */
import { DEFAULT_TOOLCHAIN, type Release } from '../../releases.ts';
import type { DeviceIdentity } from '../device.ts';
import { kindOf } from '../listing.ts';
import { requiredType, typeObjection, type Environment } from '../selection.ts';
import type { StandardSelector } from './record.ts';

export type Points = readonly (readonly [points: number, reason: string])[];

export interface Scoring {
  readonly release: Release;
  readonly environment: Environment;
  readonly machine: readonly DeviceIdentity[];
  readonly hasImageFor: (device: DeviceIdentity) => boolean;
}

const BY_TYPE = {
  gpu: [500, 'a GPU'],
  cpu: [300, 'a CPU'],
  host: [100, 'the host device'],
  accelerator: [75, 'an accelerator'],
} as const;

/** That release had SYCL_BE and SYCL_DEVICE_TYPE alone, and preferred no device but by its type. */
function isOf2020(release: Release): boolean {
  return release === 'dpcpp-2020.02';
}

export function total(points: Points): number {
  return points.reduce((sum, [more]) => sum + more, 0);
}

/** What breaks a tie, and adds to every standard selector's score. */
export function preferenceFor(device: DeviceIdentity, { release, machine, hasImageFor }: Scoring): Points {
  const isToday = release === DEFAULT_TOOLCHAIN.release;
  const standsIn =
    device.type === 'gpu' && (device.software || (device.simulated && machine.some(({ simulated }) => !simulated)));
  const rules = [
    [isToday && device.backend !== 'host' && hasImageFor(device), [1000, 'having an image']],
    [!isOf2020(release) && device.backend === 'level_zero', [50, 'Level Zero']],
    [standsIn, [-350, 'running on the CPU']],
  ] as const;
  return rules.filter(([applies]) => applies).map(([, points]) => points);
}

/** Why the selector rejects the device, or its points. Whether it suits an aspect or filter selector is judged before. */
export function standardPoints(selector: StandardSelector, device: DeviceIdentity, scoring: Scoring): Points | string {
  const { release, environment } = scoring;
  const kind = kindOf(device);
  const preference = preferenceFor(device, scoring);
  if (selector === 'gpu' || selector === 'cpu' || selector === 'accelerator') {
    if (selector !== device.type) return `it is not ${BY_TYPE[selector][1]}`;
    // `host_selector` is `cpu_selector` here, so the host device must stay in the running.
    return [kind === 'host' ? BY_TYPE.host : [1000, 'the requested type'], ...preference];
  }
  if (isOf2020(release)) {
    const isForced = requiredType(environment) !== undefined && !typeObjection(device, environment);
    if (isForced) return [[1000, 'the type in SYCL_DEVICE_TYPE'], ...preference];
    if (selector === 'default' && kind === 'accelerator') return "this release's default selector takes no accelerator";
  }
  return [BY_TYPE[kind], ...preference];
}

/** Today's default selector's score, for a program that has an image for every device. */
export function defaultScore(device: DeviceIdentity, machine: readonly DeviceIdentity[]): number {
  const scoring = { release: DEFAULT_TOOLCHAIN.release, environment: {}, machine, hasImageFor: () => true };
  return total([BY_TYPE[kindOf(device)], ...preferenceFor(device, scoring)]);
}

export function describePoints(points: Points): string {
  return points.map(([amount, reason]) => `${amount < 0 ? '−' : ''}${Math.abs(amount)} for ${reason}`).join(', ');
}
