/**
 * The brief form of `sycl-ls`, whose lines have started in four ways:
 * `GPU :` in 2020, `[cuda:0] GPU :` in 2021, `[ext_oneapi_cuda:gpu:0]` until 2024, and `[cuda:gpu][cuda:0]` since.
 */
import type { ListedDevice } from './identify.ts';
import { piecesFrom, unwrap } from './pasted-text.ts';

/** A selection with the mouse easily misses the first bracket. */
const TYPE_TAG = String.raw`(?:\[|^)(?<backend>\w{1,40}):(?<type>cpu|gpu|acc|fpga|host|custom|unknown)(?::(?<number>\d{1,4}))?\]`;
const NUMBER_TAG = String.raw`\[(?<tagBackend>\w{1,40}):(?<tagNumber>\d{1,4})\]`;
const TYPE_WORD = String.raw`(?<typeWord>CPU|GPU|ACC|HOST) ?:`;
const TAGGED = new RegExp(String.raw`${TYPE_TAG}(?: ?${NUMBER_TAG})?`);
const NUMBERED = new RegExp(String.raw`${NUMBER_TAG} ?${TYPE_WORD}`);
/** Prose has lines such as `GPU: GTX 1080` too, so this form needs its version and driver. */
const BARE = new RegExp(String.raw`^ {0,8}(?:\d\. )?${TYPE_WORD}(?=.{1,200}\d\.\d ?\[)`);
const FORMS = [TAGGED, NUMBERED, BARE];

const withoutNames = ({ source }: RegExp): string => source.replace(/\(\?<\w+>/g, '(?:');
export const SYCL_LS_ENTRY = new RegExp(FORMS.map(withoutNames).join('|'));
/** Markdown runs lines together where the listing was not fenced. */
const RUN_TOGETHER = new RegExp(String.raw`(?<=\] )(?=${withoutNames(TAGGED)}|${withoutNames(NUMBERED)})`);

/** An unreleased Intel GPU has its PCI id in brackets for a name. */
const DRIVER = /\[(?!0x)([^[\]]{0,100})\]/;
const PLATFORM_VERSION = / (\d+\.\d+)$/;
const VERSION = /(OpenCL \d\.\d.*|Compute Capability \d+\.\d+|(?<= )(?:gfx[\w:+-]+|\d+(?:\.\d+)+))$/;

export function readSyclLs(pasted: readonly string[]): ListedDevice[] {
  const lines = pasted.flatMap((line) => line.split(RUN_TOGETHER));
  const entries = lines.flatMap((line, index) =>
    SYCL_LS_ENTRY.test(line) ? [upToDriver(piecesFrom(lines, index, SYCL_LS_ENTRY))] : [],
  );
  const devices = unwrap(entries).flatMap((entry) => readEntry(entry) ?? []);
  // A report may quote its listing twice. Without numbers, two equal lines are two equal cards.
  const keyOf = (device: ListedDevice, index: number): string | number =>
    device.number === undefined ? index : JSON.stringify(device);
  return [...new Map(devices.map((device, index) => [keyOf(device, index), device])).values()];
}

/** An entry ends with its driver's version. One that has none was not wrapped, as far as can be told. */
function upToDriver(pieces: readonly string[]): string[] {
  const endsAt = (count: number): boolean => {
    const text = pieces.slice(0, count).join('');
    return DRIVER.test(splitEntry(text)?.rest ?? '');
  };
  return pieces.slice(0, pieces.findIndex((_, index) => endsAt(index + 1)) + 1 || 1);
}

function splitEntry(entry: string): { tags: Partial<Record<string, string>>; rest: string } | undefined {
  const match = FORMS.map((form) => form.exec(entry)).find(Boolean);
  return match ? { tags: match.groups ?? {}, rest: entry.slice(match.index + match[0].length) } : undefined;
}

function readEntry(entry: string): ListedDevice | undefined {
  const parts = splitEntry(entry);
  if (!parts) return undefined;
  const { tags, rest } = parts;
  const driver = DRIVER.exec(rest);
  const text = rest.slice(0, driver?.index).replaceAll('`', '').trim();
  // Until 2022 a line named the platform alone.
  const comma = text.indexOf(', ');
  const last = text.slice(comma + 1).trim();
  const isPlatform = comma < 0 && tags.typeWord !== undefined;
  const version = (isPlatform ? PLATFORM_VERSION : VERSION).exec(last);
  const named = last.slice(0, version?.index).trim();
  const number = tags.number ?? tags.tagNumber;
  return {
    backend: tags.backend ?? tags.tagBackend,
    type: tags.type ?? tags.typeWord,
    number: number === undefined ? undefined : Number(number),
    platform: isPlatform ? named : text.slice(0, Math.max(comma, 0)),
    name: isPlatform ? undefined : named,
    version: version?.[1],
    driverVersion: driver?.[1]?.trim(),
  };
}
