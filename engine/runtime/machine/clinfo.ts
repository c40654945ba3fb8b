/** `clinfo -l`: a line for each OpenCL platform, and under it one for each of its devices. */
import type { ListedDevice } from './identify.ts';
import { piecesFrom, unwrap } from './pasted-text.ts';

export const CLINFO_ENTRY = /(?:\b(Platform)|(?:--|[─–—]|^) {0,8}Device) #\d+:(.*)/;
/** No one wraps text narrower than this. */
const NARROWEST_WRAP = 38;
const RUN_TOGETHER = /(?<=\S {1,2})(?=Platform #\d|[`+]-- Device #\d)/;
const MARKUP = /`|\*\*|<br ?\/?>/g;

export function readClinfo(pasted: readonly string[]): ListedDevice[] {
  const lines = pasted.flatMap((line) => {
    const parts = line.split(RUN_TOGETHER);
    // What stands before a line's first entry is a bullet or a log's time, and no part of the name above.
    return parts.length > 1 && !CLINFO_ENTRY.test(parts[0] ?? '') ? parts.slice(1) : parts;
  });
  const entries = lines.flatMap((line, index) => {
    if (!CLINFO_ENTRY.test(line)) return [];
    const pieces = piecesFrom(lines, index, CLINFO_ENTRY);
    // Nothing marks the end of a name, so only what lies between two entries is surely the rest of one.
    return [{ pieces, isEnclosed: CLINFO_ENTRY.test(lines[index + pieces.length] ?? '') }];
  });
  const wrapped = entries.filter(({ pieces, isEnclosed }) => isEnclosed && pieces.length > 1);
  const width = wrapped.reduce((widest, { pieces: [first = ''] }) => Math.max(widest, first.length), 0);
  const whole = entries.map(({ pieces, isEnclosed }) => {
    const [first = '', second = ''] = pieces;
    const hadNoRoom = `${first} ${second.replace(/ .*/, '')}`.length > Math.max(width, NARROWEST_WRAP);
    return hadNoRoom && (isEnclosed || width > 0) ? pieces : [first];
  });

  const devices: ListedDevice[] = [];
  let platform: string | undefined;
  for (const entry of unwrap(whole)) {
    const [, isPlatform, text = ''] = CLINFO_ENTRY.exec(entry) ?? [];
    const name = text.replace(MARKUP, '').trim();
    // A report may quote its listing twice.
    if (devices.length > 0 && entry.includes('Platform #0:')) break;
    if (isPlatform) platform = name;
    else if (platform !== undefined) devices.push({ backend: 'opencl', platform, name });
  }
  return devices;
}
