/** Selections as text, for SYCL_UR_TRACE and SYCL_PI_TRACE. */
import { displayName } from '../listing.ts';
import type { Environment } from '../selection.ts';
import { chosenOf, SELECTOR_TITLES, type NamedDevice, type Selection } from './record.ts';

const PREFIXES = { SYCL_UR_TRACE: 'SYCL_UR_TRACE:', SYCL_PI_TRACE: 'SYCL_PI_TRACE[all]:' };

export const OMITTED = 'Further choices are not shown: there are too many, or they repeat earlier ones.';

/** What each line starts with. Undefined unless a trace was asked for. */
export function tracePrefix(environment: Environment): string | undefined {
  return Object.entries(PREFIXES).find(([name]) => !/^0*$/.test(environment[name]?.trim() ?? ''))?.[1];
}

export function traceLines(selection: Selection): string[] {
  switch (selection.about) {
    case 'device': {
      const { selector, settings, candidates } = selection;
      const chosen = chosenOf(candidates);
      const assignments = Object.entries(settings).map(([name, value]) => `, ${name}=${value}`);
      return [
        `Requested device: ${SELECTOR_TITLES[selector]}${assignments.join('')}`,
        ...candidates.map(({ device, verdict, score, reason }) => {
          const outcome =
            score === undefined ? 'FILTERED OUT' : `score = ${score}${verdict === 'rejected' ? ' (REJECTED)' : ''}`;
          return `  Candidate device: ${describeDevice(device)} -> ${outcome}: ${reason}`;
        }),
        chosen
          ? `Selected device: ${describeDevice(chosen.device)} -> final score = ${chosen.score ?? 0}`
          : 'Selected device: none',
      ];
    }
    case 'image': {
      const { kernel, device, offers } = selection;
      return [
        `Requested image: kernel ${kernel} on ${describeDevice(device)}`,
        ...offers.map(
          ({ image, label, verdict, reason }) =>
            `  Candidate image ${image}: ${label} -> ${verdict.replace('-', ' ')}: ${reason}`,
        ),
        `Selected image: ${chosenOf(offers)?.label ?? 'none'}`,
      ];
    }
    case 'failure':
      return [selection.failure];
    case 'omitted':
      return [OMITTED];
  }
}

function describeDevice(device: NamedDevice): string {
  return `[${device.tag}] ${displayName(device)}`;
}
