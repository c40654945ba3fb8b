/** What DPC++'s selection variables do to a machine's devices. */
import { backendNamed } from './backends.ts';
import type { DeviceIdentity } from './device.ts';
import { deviceNumbers, kindOf } from './listing.ts';
import {
  EVERY_ROOT,
  LEGACY_TYPES,
  parseLegacyFilter,
  parseSelector,
  refusal,
  type Filter,
  type Pattern,
} from './selection/filters.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export const SELECTION_VARIABLES = ['ONEAPI_DEVICE_SELECTOR', 'SYCL_DEVICE_FILTER', 'SYCL_BE', 'SYCL_DEVICE_TYPE'];

const LONGEST_SETTING = 4096;

/** A device, or a sub-device that a variable has exposed. */
export interface Sighting<Device extends DeviceIdentity = DeviceIdentity> {
  readonly device: Device;
  /** Such as `cuda:0`, or `level_zero:0.1`. */
  readonly tag: string;
  /** Why a program does not see it, if it does not. */
  readonly hidden?: string;
}

/** Throws a `DiagnosticError` for a variable that is not well formed. */
export function sightDevices<Device extends DeviceIdentity>(
  devices: readonly Device[],
  environment: Environment,
): Sighting<Device>[] {
  requiredBackend(environment);
  const selector = setting(environment, 'ONEAPI_DEVICE_SELECTOR');
  const legacy = setting(environment, 'SYCL_DEVICE_FILTER');
  if (selector !== undefined && legacy !== undefined) {
    throw refusal('ONEAPI_DEVICE_SELECTOR', 'it cannot be set together with SYCL_DEVICE_FILTER; unset one of them');
  }
  if (legacy !== undefined) return applyLegacyFilter(devices, legacy, 'SYCL_DEVICE_FILTER');
  const filter = selector === undefined ? { accept: [EVERY_ROOT], discard: [] } : parseSelector(selector);
  return applyFilter(devices, filter, 'ONEAPI_DEVICE_SELECTOR');
}

/** Those that all four variables leave to a selector. Throws as `sightDevices` does. */
export function selectableDevices(devices: readonly DeviceIdentity[], environment: Environment): Sighting[] {
  return sightDevices(devices, environment).filter(
    ({ device, hidden }) => !(hidden ?? backendObjection(device, environment) ?? typeObjection(device, environment)),
  );
}

/** `ext::oneapi::filter_selector` takes the same text as SYCL_DEVICE_FILTER. */
export function applyLegacyFilter<Device extends DeviceIdentity>(
  devices: readonly Device[],
  text: string,
  source: string,
): Sighting<Device>[] {
  return applyFilter(devices, parseLegacyFilter(text.toLowerCase(), source), source);
}

function applyFilter<Device extends DeviceIdentity>(
  devices: readonly Device[],
  { accept, discard }: Filter,
  source: string,
): Sighting<Device>[] {
  const numbers = deviceNumbers(devices);
  return devices.flatMap((device, position) => {
    const number = numbers[position] ?? 0;
    const names = (pattern: Pattern): boolean =>
      isOfBackend(device, pattern.backend) && isOfType(device, pattern.type) && (pattern.number ?? number) === number;
    const accepts = accept.filter(names);
    const sight = (path: readonly number[], hidden: string | undefined): Sighting<Device> => ({
      device,
      tag: `${device.backend}:${[number, ...path].join('.')}`,
      hidden,
    });
    const paths = new Map(
      accepts.flatMap(({ parts }) => pathsOf(parts, device.parts)).map((path) => [path.join(), path]),
    );
    if (paths.size === 0) {
      return [
        sight([], `${source} ${accepts.length > 0 ? 'asks for a sub-device that it lacks' : 'does not name it'}`),
      ];
    }
    return Array.from(paths.values(), (path) => {
      const overlaps = ({ parts }: Pattern): boolean =>
        parts.every((part, level) => part === '*' || part === (path[level] ?? part));
      const term = discard.find((pattern) => names(pattern) && overlaps(pattern));
      return sight(path, term && `${source} discards it with '${term.text}'`);
    });
  });
}

/** The sub-devices that a pattern's parts name, of a device that splits into `counts`. */
function pathsOf([part, ...deeper]: Pattern['parts'], [count = 0, ...below]: readonly number[] = []): number[][] {
  if (part === undefined) return [[]];
  const named = Array.from({ length: count }, (_, index) => index).filter((index) => part === '*' || part === index);
  return named.flatMap((index) => pathsOf(deeper, below).map((path) => [index, ...path]));
}

/** On this computer's own machine, the CPU stands for the host device of SYCL 1.2.1. */
function isOfBackend({ backend }: DeviceIdentity, name: string | undefined): boolean {
  return name === undefined || name === backend || (name === 'host' && backend === 'native_cpu');
}

function isOfType(device: DeviceIdentity, type: string | undefined): boolean {
  return type === 'host' ? isOfBackend(device, 'host') : type === undefined || type === kindOf(device);
}

/** SYCL_BE leaves a device in the lists, but keeps selectors from choosing it. Gives the reason, if it does. */
export function backendObjection(device: DeviceIdentity, environment: Environment): string | undefined {
  const backend = requiredBackend(environment);
  return isOfBackend(device, backend) ? undefined : `SYCL_BE asks for the ${backend ?? ''} backend`;
}

/** The same for SYCL_DEVICE_TYPE. */
export function typeObjection(device: DeviceIdentity, environment: Environment): string | undefined {
  const type = requiredType(environment);
  return isOfType(device, type) ? undefined : `SYCL_DEVICE_TYPE asks for the type ${type ?? ''}`;
}

/** DPC++ ignores a type that it does not know. */
export function requiredType(environment: Environment): string | undefined {
  return LEGACY_TYPES.get(setting(environment, 'SYCL_DEVICE_TYPE')?.replace(/^accelerator$/, 'acc') ?? '');
}

function requiredBackend(environment: Environment): string | undefined {
  const value = setting(environment, 'SYCL_BE');
  if (value === undefined) return undefined;
  const backend = backendNamed(value.replace(/^pi_/, '').replace(/^level0$/, 'level_zero'));
  if (backend) return backend;
  throw refusal('SYCL_BE', `'${environment.SYCL_BE ?? ''}' is not a backend; use PI_OPENCL, PI_CUDA or PI_LEVEL_ZERO`);
}

/** The selection variables that are set. */
export function selectionEnvironment(environment: Environment): Record<string, string> {
  const isSet = (name: string): boolean => (environment[name] ?? '').trim() !== '';
  return Object.fromEntries(SELECTION_VARIABLES.filter(isSet).map((name) => [name, environment[name] ?? '']));
}

/** The same, as `NAME=value`. */
export function selectionSettings(environment: Environment): string[] {
  return Object.entries(selectionEnvironment(environment)).map(([name, value]) => `${name}=${value}`);
}

function setting(environment: Environment, name: string): string | undefined {
  const value = environment[name]?.trim().toLowerCase() ?? '';
  if (value.length > LONGEST_SETTING) throw refusal(name, `it is longer than ${LONGEST_SETTING} characters`);
  return value === '' ? undefined : value;
}
