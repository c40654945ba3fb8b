/** One call of a selector: which device wins, and why each other does not. */
import type { DeviceIdentity } from '../device.ts';
import { backendObjection, selectionEnvironment, typeObjection, type Sighting } from '../selection.ts';
import type { Candidate, DeviceSelection, NamedDevice, SelectorName } from './record.ts';
import { describePoints, preferenceFor, standardPoints, total, type Scoring } from './scores.ts';

export interface SelectorCall {
  readonly selector: SelectorName;
  /** What the selector gave each device that it was asked about. */
  readonly scores: ReadonlyMap<Sighting, number>;
}

const REJECTIONS: Partial<Record<SelectorName, string>> = {
  aspect: 'its aspects are not those asked for',
  filter: 'the filter does not name it',
  custom: 'the selector gave it a negative score',
};

export function nameDevice({ tag, device }: Sighting): NamedDevice {
  const { name, simulated, architecture, architectureIsAssumed } = device;
  return { tag, name, simulated, architecture, architectureIsAssumed };
}

export function chooseDevice(
  { selector, scores }: SelectorCall,
  sightings: readonly Sighting[],
  scoring: Scoring,
  hasBackendDefect: boolean,
): DeviceSelection {
  const { environment } = scoring;
  const scoreOf = (sighting: Sighting): number => scores.get(sighting) ?? -1;
  const preferenceOf = ({ device }: Sighting): number => total(preferenceFor(device, scoring));
  const objection = (device: DeviceIdentity, ignoresBackend: boolean): string | undefined =>
    (ignoresBackend ? undefined : backendObjection(device, environment)) ?? typeObjection(device, environment);
  const best = (ignoresBackend: boolean): Sighting | undefined =>
    sightings
      .filter((sighting) => scoreOf(sighting) >= 0 && !objection(sighting.device, ignoresBackend))
      .sort((a, b) => scoreOf(b) - scoreOf(a) || preferenceOf(b) - preferenceOf(a))[0];

  const ignoresBackend = hasBackendDefect && selector === 'default';
  const winner = best(ignoresBackend);

  const judge = (sighting: Sighting): Omit<Candidate, 'device'> => {
    const { device, hidden } = sighting;
    const score = scores.get(sighting);
    if (score === undefined) return { verdict: 'hidden', reason: hidden ?? "it is not in the queue's context" };
    const points = selector === 'custom' ? "the selector's own score" : standardPoints(selector, device, scoring);
    const account = typeof points === 'string' ? points : describePoints(points);
    if (score < 0) return { verdict: 'rejected', score, reason: REJECTIONS[selector] ?? account };
    const refused = objection(device, ignoresBackend);
    if (refused) return { verdict: 'rejected', score: -1, reason: refused };

    const ignored = backendObjection(device, environment);
    const remarks = [account, ...(ignored ? [`${ignored}, which this selector ignores`] : [])];
    if (sighting !== winner && winner && scoreOf(winner) === score) {
      const rule = preferenceOf(winner) > preferenceOf(sighting) ? 'preferred' : 'earlier';
      remarks.push(`a tie goes to the ${rule} device`);
    }
    return { verdict: sighting === winner ? 'chosen' : 'passed-over', score, reason: remarks.join('; ') };
  };

  return {
    about: 'device',
    selector,
    settings: selectionEnvironment(environment),
    candidates: sightings.map((sighting) => ({ device: nameDevice(sighting), ...judge(sighting) })),
    defect: winner === best(false) ? undefined : 'selector-ignores-backend',
  };
}
