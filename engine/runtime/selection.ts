/** DPC++'s selection variables, and the scores that the standard selectors give. */
import { errorAt, type DiagnosticError } from '../diagnostic.ts';
import type { DeviceDescription } from './device.ts';
import { indexInBackend } from './listing.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** An absent field matches anything. */
interface Pattern {
  readonly backend?: string;
  readonly type?: string;
  readonly index?: number;
}

interface Filter {
  readonly accept: readonly Pattern[];
  readonly discard: readonly Pattern[];
}

const BACKENDS = ['native_cpu', 'webgpu', 'cuda', 'opencl', 'level_zero', 'hip', 'esimd_emulator'];
const SELECTOR_TYPES = new Map(Object.entries({ cpu: 'cpu', gpu: 'gpu', fpga: 'accelerator' }));
/** The host device of SYCL 1.2.1 is a CPU here. */
const LEGACY_TYPES = new Map(
  Object.entries({ cpu: 'cpu', gpu: 'gpu', acc: 'accelerator', accelerator: 'accelerator', host: 'cpu' }),
);

/** The devices that a program can see. Throws a `DiagnosticError` for a variable that is not well formed. */
export function visibleDevices(devices: readonly DeviceDescription[], environment: Environment): DeviceDescription[] {
  return applyFilter(devices, readFilter(environment));
}

/** For `ext::oneapi::filter_selector`, whose text is like SYCL_DEVICE_FILTER's. */
export function matchingFilter(devices: readonly DeviceDescription[], text: string): DeviceDescription[] {
  return applyFilter(devices, parseLegacyFilter(text.toLowerCase(), 'the filter_selector'));
}

function applyFilter(devices: readonly DeviceDescription[], { accept, discard }: Filter): DeviceDescription[] {
  return devices.filter((device, position) => {
    const matches = ({ backend, type, index }: Pattern): boolean =>
      (backend === undefined || backend === device.backend) &&
      (type === undefined || type === device.type) &&
      (index === undefined || index === indexInBackend(devices, position));
    return accept.some(matches) && !discard.some(matches);
  });
}

/** SYCL_BE and SYCL_DEVICE_TYPE leave a device in the lists, but keep every selector from choosing it. */
export function isSelectable(device: DeviceDescription, environment: Environment): boolean {
  const backend = setting(environment, 'SYCL_BE')?.replace(/^pi_/, '');
  const type = LEGACY_TYPES.get(setting(environment, 'SYCL_DEVICE_TYPE') ?? '');
  return (backend === undefined || backend === device.backend) && (type === undefined || type === device.type);
}

/** The default selector's score. A GPU that only stands in for a missing one ranks below a real CPU. */
export function defaultScore(
  device: DeviceDescription,
  machine: readonly DeviceDescription[],
  hasImage: boolean,
): number {
  const standsIn = device.software || (device.simulated && machine.some((other) => !other.simulated));
  const byType = { gpu: standsIn ? 150 : 500, cpu: 300, accelerator: 75 }[device.type];
  return byType + (hasImage ? 1000 : 0) + (device.backend === 'level_zero' ? 50 : 0);
}

/** The selection variables that are set, as `NAME=value`. */
export function selectionSettings(environment: Environment): string[] {
  return ['ONEAPI_DEVICE_SELECTOR', 'SYCL_DEVICE_FILTER', 'SYCL_BE', 'SYCL_DEVICE_TYPE']
    .filter((name) => setting(environment, name) !== undefined)
    .map((name) => `${name}=${environment[name] ?? ''}`);
}

function setting(environment: Environment, name: string): string | undefined {
  const value = environment[name]?.trim().toLowerCase();
  return value === '' ? undefined : value;
}

function readFilter(environment: Environment): Filter {
  const selector = setting(environment, 'ONEAPI_DEVICE_SELECTOR');
  const legacy = setting(environment, 'SYCL_DEVICE_FILTER');
  if (selector !== undefined && legacy !== undefined) {
    throw refusal('ONEAPI_DEVICE_SELECTOR', 'it cannot be set together with SYCL_DEVICE_FILTER; unset one of them');
  }
  if (selector !== undefined) return parseSelector(selector);
  return legacy === undefined ? { accept: [{}], discard: [] } : parseLegacyFilter(legacy, 'SYCL_DEVICE_FILTER');
}

function parseSelector(text: string): Filter {
  const accept: Pattern[] = [];
  const discard: Pattern[] = [];
  for (const term of splitList(text, ';')) {
    if (term.startsWith('!')) discard.push(...parseSelectorTerm(term.slice(1)));
    else if (discard.length === 0) accept.push(...parseSelectorTerm(term));
    else throw refusal('ONEAPI_DEVICE_SELECTOR', `'${term}' follows a term with '!', and those must come last`);
  }
  return { accept: accept.length > 0 ? accept : [{}], discard };
}

function parseSelectorTerm(term: string): Pattern[] {
  const refuse = (reason: string): DiagnosticError => refusal('ONEAPI_DEVICE_SELECTOR', reason);
  const [first = '', list = '', ...excess] = term.split(':').map((part) => part.trim());
  const devices = splitList(list, ',');
  if (excess.length > 0) throw refuse(`'${term}' has more than one ':'; terms are separated by ';'`);
  if (devices.length === 0 && SELECTOR_TYPES.has(first)) throw refuse(`'${term}' names no backend; try '*:${first}'`);

  const backend = first === '*' ? undefined : backendNamed(first);
  if (first !== '*' && backend === undefined) {
    throw refuse(`'${first}' is not a backend; use '*' or one of ${BACKENDS.join(', ')}`);
  }
  if (devices.length === 0) throw refuse(`'${term}' names no device; try '${first}:*'`);
  return devices.map((device) => {
    if (device === '*') return { backend };
    if (/^\d+$/.test(device)) return { backend, index: Number(device) };
    if (SELECTOR_TYPES.has(device)) return { backend, type: SELECTOR_TYPES.get(device) };
    if (device.includes('.')) throw refuse(`'${device}' asks for sub-devices, and no device here has any`);
    throw refuse(`'${device}' is not a device; use '*', cpu, gpu, fpga or a number`);
  });
}

function parseLegacyFilter(text: string, source: string): Filter {
  return { accept: splitList(text, ',').map((term) => parseLegacyTerm(term, source)), discard: [] };
}

function parseLegacyTerm(term: string, source: string): Pattern {
  const parts = splitList(term, ':');
  const backend = parts[0] === 'host' ? 'native_cpu' : backendNamed(parts[0] ?? '');
  if (backend !== undefined || parts[0] === '*') parts.shift();
  const type = LEGACY_TYPES.get(parts[0] ?? '');
  if (type !== undefined || parts[0] === '*') parts.shift();
  const number = parts.join(':');
  if (!/^\d*$/.test(number)) {
    throw refusal(source, `'${term}' is not of the form backend:type:number, as in 'opencl:gpu:0'`);
  }
  return { backend, type, index: number === '' ? undefined : Number(number) };
}

function backendNamed(name: string): string | undefined {
  const plain = name.replace(/^ext_(oneapi|intel)_/, '');
  return BACKENDS.includes(plain) ? plain : undefined;
}

function splitList(text: string, separator: string): string[] {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter((part) => part !== '');
}

function refusal(variable: string, reason: string): DiagnosticError {
  return errorAt('device-selector', `${variable} is not valid: ${reason}`);
}
