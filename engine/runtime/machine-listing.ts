/** From a pasted `sycl-ls` or `clinfo -l` listing to the devices of a simulated machine. */
import { errorAt } from '../diagnostic.ts';
import type { DeviceIdentity } from './device.ts';
import { deviceTags } from './listing.ts';
import { CLINFO_ENTRY, readClinfo } from './machine/clinfo.ts';
import { identify, type ListedDevice } from './machine/identify.ts';
import { cleanLines } from './machine/pasted-text.ts';
import { readSyclLs, SYCL_LS_ENTRY } from './machine/sycl-ls.ts';
import { readVerbose, VERBOSE_PLATFORM } from './machine/verbose.ts';

export interface SimulatedMachine {
  /** At least one, and all simulated. */
  readonly devices: readonly DeviceIdentity[];
  /** What was left out, guessed or assumed. */
  readonly notices: readonly string[];
}

export const MAX_LISTING_CHARACTERS = 1 << 20;
export const MAX_LISTED_DEVICES = 128;

const EXAMPLE = "'[cuda:gpu][cuda:0] NVIDIA CUDA BACKEND, NVIDIA A100 8.0 [CUDA 12.4]'";

/** Whatever surrounds the listing is ignored. Throws a `DiagnosticError` if the text names no device. */
export function parseMachine(text: string): SimulatedMachine {
  if (text.length > MAX_LISTING_CHARACTERS) {
    throw errorAt('machine', `the device listing is longer than ${MAX_LISTING_CHARACTERS} characters`);
  }
  const notices = new Set<string>();
  const listed = readDevices(cleanLines(text), notices);
  if (listed.length > MAX_LISTED_DEVICES) {
    throw errorAt('machine', `the listing has ${listed.length} devices, and the limit is ${MAX_LISTED_DEVICES}`);
  }
  const devices = withSoundNumbers(listed.flatMap((device) => identify(device, notices) ?? []));
  if (devices.length === 0) throw errorAt('machine', `the listing names no device: ${whyEmpty(text, notices)}`);
  const tags = deviceTags(devices);
  devices.forEach(({ name, architecture, architectureIsAssumed }, position) => {
    if (!architectureIsAssumed) return;
    const device = `${tags[position] ?? ''} (${name})`;
    notices.add(`The listing gives no SM version for ${device}, so ${architecture ?? ''} is assumed.`);
  });
  return { devices, notices: [...notices] };
}

/** Whether the line starts a device or a platform of some listing. */
export function isListingLine(line: string): boolean {
  const [clean = ''] = cleanLines(line);
  return [SYCL_LS_ENTRY, VERBOSE_PLATFORM, CLINFO_ENTRY].some((entry) => entry.test(clean));
}

function readDevices(lines: readonly string[], notices: Set<string>): ListedDevice[] {
  const brief = readSyclLs(lines);
  const verbose = readVerbose(lines);
  const seenBySycl = verbose.length > brief.length ? verbose : withDetails(brief, verbose);
  const openCl = readClinfo(lines);
  if (openCl.length === 0) return seenBySycl;
  if (seenBySycl.length > 0) {
    notices.add('The text holds both listings. That of sycl-ls is used, since it says what a SYCL program sees.');
    return seenBySycl;
  }
  notices.add("clinfo lists OpenCL devices alone, and each one's type is inferred from its name.");
  return openCl;
}

/** `sycl-ls --verbose` prints the brief form first, which alone names the backend. */
function withDetails(brief: readonly ListedDevice[], verbose: readonly ListedDevice[]): ListedDevice[] {
  return brief.map((device, position) => {
    const isSame = (other: ListedDevice): boolean => other.platform === device.platform && other.name === device.name;
    const details =
      verbose.length === brief.length ? verbose[position] : verbose.slice(0, MAX_LISTED_DEVICES).find(isSame);
    return { ...device, ...details };
  });
}

/** Some releases numbered each platform's devices from 0. Such numbers name nothing, so their order counts instead. */
function withSoundNumbers(devices: readonly DeviceIdentity[]): readonly DeviceIdentity[] {
  const isSound = new Set(deviceTags(devices)).size === devices.length;
  return isSound ? devices : devices.map((device) => ({ ...device, number: undefined }));
}

function whyEmpty(text: string, notices: ReadonlySet<string>): string {
  if (notices.size > 0) return [...notices].join(' ');
  if (/No platforms found|Platforms: 0/.test(text)) return 'sycl-ls found no platform on that machine';
  if (/Number of platforms/.test(text)) return "this is clinfo's long form; paste what 'clinfo -l' prints";
  return `paste what 'sycl-ls' or 'clinfo -l' prints, with lines such as ${EXAMPLE}`;
}
