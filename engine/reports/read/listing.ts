/** The device listing in an issue. */
import { DiagnosticError } from '../../diagnostic.ts';
import type { DeviceIdentity } from '../../runtime/device.ts';
import { isListingLine, parseMachine } from '../../runtime/machine-listing.ts';
import type { Line } from './lines.ts';

export interface FoundListing {
  readonly text: string;
  readonly firstLine: number;
  readonly lastLine: number;
  readonly devices: readonly DeviceIdentity[];
}

const MOST_LISTINGS = 20;
/** The details of `sycl-ls --verbose`. */
const FIELD = /^\s+[\w: ]{1,60}:|^\s*(Platforms: \d|Device \[#\d)/;
/** The rest of an entry that a narrow window has wrapped. */
const WRAPPED = /^[^$[]*(\[[^\]]*)?\]$/;

/** Of several, the fullest: the others were mostly taken with a selection variable set. */
export function findListing(lines: readonly Line[]): FoundListing | undefined {
  const stretches: Line[][] = [];
  let open: Line[] | undefined;
  for (const line of lines) {
    const text = line.text.slice(0, 400).trimEnd();
    const last = open?.at(-1);
    if (last?.fence !== line.fence) open = undefined;
    if (/[[#]/.test(text) && isListingLine(text)) {
      if (!open) stretches.push((open = []));
      open.push(line);
    } else if (FIELD.test(text) || (WRAPPED.test(text) && !last?.text.trimEnd().endsWith(']'))) open?.push(line);
    else if (text !== '') open = undefined;
  }
  const weight = ({ text, devices }: FoundListing): number => devices.length + (/Platform #\d/.test(text) ? 0 : 1000);
  return stretches
    .slice(0, MOST_LISTINGS)
    .flatMap(listingOf)
    .sort((a, b) => weight(b) - weight(a))[0];
}

function listingOf(lines: readonly Line[]): FoundListing[] {
  const text = `${lines.map((line) => line.text).join('\n')}\n`;
  try {
    const { devices } = parseMachine(text);
    return [{ text, firstLine: lines[0]?.number ?? 0, lastLine: lines.at(-1)?.number ?? 0, devices }];
  } catch (error) {
    if (error instanceof DiagnosticError) return [];
    throw error;
  }
}
