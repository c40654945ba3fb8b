/** The toolchain and the machine that are likeliest to show a report's failure again, each with its reasons. */
import { STOCK_MACHINES, type StockName } from '../../lab/machines.ts';
import {
  DEFAULT_TOOLCHAIN,
  DEFECT_NAMES,
  FAULT_NAMES,
  hasDefect,
  RELEASE_NAMES,
  switchDefect,
  type ToolchainChoice,
} from '../../releases.ts';
import { type Line, spanOf } from './lines.ts';
import type { FoundListing } from './listing.ts';
import type { Sighting } from './symptoms.ts';
import { findRelease } from './versions.ts';

export interface Proposal<Value> {
  readonly value: Value;
  readonly reasons: readonly string[];
}

/** The line of a report that gives syclpad's own options. */
export function optionsLine(lines: readonly Line[]): Line | undefined {
  return lines.find(({ text }) => RELEASE_NAMES.some((name) => text.includes(`--toolchain ${name}`)));
}

export function proposeToolchain(lines: readonly Line[], sightings: readonly Sighting[]): Proposal<ToolchainChoice> {
  const options = optionsLine(lines);
  if (options)
    return { value: statedToolchain(options.text), reasons: [`Line ${options.number} gives syclpad's own options.`] };

  const dating = findRelease(lines);
  const reasons = dating ? [`"${dating.quote}" at line ${dating.line} is nearest to ${dating.release}.`] : [];
  let choice: ToolchainChoice = { ...DEFAULT_TOOLCHAIN, release: dating?.release ?? DEFAULT_TOOLCHAIN.release };
  const defects = sightings.flatMap(({ symptom }) => symptom.defect ?? []);
  const home = RELEASE_NAMES.find((release) => defects[0] && hasDefect({ ...DEFAULT_TOOLCHAIN, release }, defects[0]));
  // An old error from a new compiler is a defect that has come back.
  const isNew = dating?.isVersion === true && dating.release === DEFAULT_TOOLCHAIN.release;
  if (home && !isNew && !defects.some((defect) => hasDefect(choice, defect))) choice = { ...choice, release: home };

  for (const { symptom, lines: showing, quote } of sightings) {
    const { defect, fault, hiddenBy = [] } = symptom;
    const causes = [defect && `the defect ${defect}`, fault && `the fault ${fault}`].filter(Boolean).join(' with ');
    const whose = defect && hasDefect(choice, defect) ? `, which ${choice.release} has` : '';
    reasons.push(
      `"${quote.replace(/(?<=.{60}) .*/, '…')}" at line ${showing[0]?.number ?? 0} points to ${causes}${fault ? '' : whose}.`,
    );
    if (defect) choice = switchDefect(choice, defect, true);
    if (fault && !choice.faults.includes(fault)) choice = { ...choice, faults: [...choice.faults, fault] };
    for (const other of hiddenBy.filter((name) => !defects.includes(name) && hasDefect(choice, name))) {
      choice = switchDefect(choice, other, false);
      reasons.push(`The defect ${other} is fixed, since it could hide that.`);
    }
  }
  if (choice.faults.length > 1) {
    choice = { ...choice, faults: choice.faults.slice(0, 1) };
    reasons.push('Only the first fault is set, since either stops the build.');
  }
  return {
    value: choice,
    reasons: reasons.length > 0 ? reasons : ['The report gives no version, date or known error.'],
  };
}

export function statedToolchain(text: string): ToolchainChoice {
  const given = <Name extends string>(option: string, names: readonly Name[]): Name[] =>
    names.filter((name) => text.includes(`${option} ${name}`));
  const plain = { ...DEFAULT_TOOLCHAIN, release: given('--toolchain', RELEASE_NAMES)[0] ?? DEFAULT_TOOLCHAIN.release };
  const fixed = given('--fix', DEFECT_NAMES).reduce((choice, defect) => switchDefect(choice, defect, false), plain);
  const broken = given('--defect', DEFECT_NAMES).reduce((choice, defect) => switchDefect(choice, defect, true), fixed);
  return { ...broken, faults: given('--fault', FAULT_NAMES) };
}

/** The first whose patterns all match the commands. */
const MACHINES_BY_COMMAND: readonly (readonly [StockName, what: string, ...RegExp[]])[] = [
  ['three-vendors', 'NVIDIA and AMD GPUs', /nvptx|nvidia_gpu|cuda:/i, /amdgcn|amd_gpu|hip:/i],
  ['nvidia-opencl-and-cuda', 'an NVIDIA GPU as old as Pascal', /sm_6[01]/, /sm_\d+,/],
  ['three-vendors', 'a recent NVIDIA GPU', /^(?![^]*sm_([5-7]\d|80))/, /sm_[89]/],
  ['cpu-and-cuda', 'an NVIDIA GPU', /nvptx|nvidia_gpu|=\S{0,20}cuda/i],
  ['cpu-and-hip', 'an AMD GPU', /amdgcn|amd_gpu|hip:/i],
  ['intel-laptop', "Intel's devices", /spir64_(gen|x86_64)|intel_gpu|=\S{0,20}(level_zero|opencl)/i],
];

/** A listing to simulate, or none for the real devices. */
export function proposeMachine(
  listing: FoundListing | undefined,
  sightings: readonly Sighting[],
  command: string,
): Proposal<string> {
  const stock = (name: StockName, reason: string): Proposal<string> => ({
    value: STOCK_MACHINES[name].listing,
    reasons: [reason],
  });
  const need = sightings.find(({ symptom }) => symptom.device)?.symptom.device;
  const place = listing && spanOf(listing);
  if (need && !listing?.devices.some(need.is)) {
    const lack =
      place === undefined
        ? 'The report lists no devices'
        : `The listing at ${place} lacks the device that the error needs`;
    return stock(need.machine, `${lack}, and this machine can show the error.`);
  }
  if (listing) return { value: listing.text, reasons: [`The report lists its devices at ${place ?? ''}.`] };
  const [name, what] =
    MACHINES_BY_COMMAND.find(([, , ...patterns]) => patterns.every((pattern) => pattern.test(command))) ?? [];
  if (name) return stock(name, `The report lists no devices, and its commands are for ${what ?? ''}.`);
  return { value: '', reasons: ['The report lists no devices, and its commands need none in particular.'] };
}
