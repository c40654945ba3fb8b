/** Which members of its archives a link takes. */
import type { ObjectFile } from '../../formats/object-file.ts';
import { ENTRY_POINTS, irSymbols, objectSymbols, type Symbols } from '../../formats/symbols.ts';
import { type Artifact, pick } from './artifacts.ts';

interface Candidate<T> {
  readonly value: T;
  readonly required: boolean;
}

export function hostObjectsToLink(artifacts: readonly Artifact[]): ObjectFile[] {
  const candidates = pick(artifacts, 'object').map(({ object, required }) => ({ value: object, required }));
  const symbolsOf = ({ host, name }: ObjectFile): Symbols =>
    host ? objectSymbols(host, name) : { defined: [], needed: [] };
  return takeNeeded(candidates, symbolsOf, ENTRY_POINTS);
}

/** `target` is a bundle id. */
export function deviceIrToLink(artifacts: readonly Artifact[], target: string): string[] {
  const candidates = artifacts.flatMap((artifact): Candidate<string>[] => {
    if (artifact.kind === 'device-ir') return [{ value: artifact.ir, required: true }];
    if (artifact.kind !== 'object') return [];
    const ir = artifact.object.deviceIr.get(target);
    return ir === undefined ? [] : [{ value: ir, required: artifact.required }];
  });
  return [...new Set(takeNeeded(candidates, irSymbols, []))];
}

/** As in lld, the first member that defines a missing symbol is taken, wherever its archive stands. */
function takeNeeded<T>(candidates: readonly Candidate<T>[], symbolsOf: (value: T) => Symbols, roots: string[]): T[] {
  if (candidates.every(({ required }) => required)) return candidates.map(({ value }) => value);
  const members = candidates.map(({ value, required }) => ({ value, taken: required, ...symbolsOf(value) }));
  const needed = new Set([...roots, ...members.flatMap((member) => (member.taken ? member.needed : []))]);
  for (const symbol of needed) {
    const definers = members.filter(({ defined }) => defined.includes(symbol));
    const [first] = definers;
    if (!first || definers.some(({ taken }) => taken)) continue;
    first.taken = true;
    for (const next of first.needed) needed.add(next);
  }
  return members.filter(({ taken }) => taken).map(({ value }) => value);
}
