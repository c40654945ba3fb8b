import { didYouMean } from '../engine/driver/command/messages.ts';
import { DEFECT_NAMES, FAULT_NAMES, RELEASE_NAMES, switchDefect, type ToolchainChoice } from '../engine/releases.ts';
import { wrongCall } from './status.ts';

export const TOOLCHAIN_OPTIONS = ['--toolchain', '--fix', '--defect', '--fault'];

/** Applies the options on top of a choice. Where two disagree, the later wins. */
export function chooseToolchain(
  base: ToolchainChoice,
  options: readonly (readonly [name: string, value: string])[],
): ToolchainChoice {
  const switches = new Map([...base.fixes, ...base.defects].map((defect) => [defect, base.defects.includes(defect)]));
  const faults = new Set(base.faults);
  let { release } = base;
  for (const [option, value] of options) {
    if (option === '--toolchain') release = known('toolchain', value, RELEASE_NAMES);
    else if (option === '--fault') for (const name of value.split(',')) faults.add(known('fault', name, FAULT_NAMES));
    else if (option === '--fix' || option === '--defect') {
      for (const name of value.split(',')) switches.set(known('defect', name, DEFECT_NAMES), option === '--defect');
    }
  }
  const plain: ToolchainChoice = { release, fixes: [], defects: [], faults: [...faults] };
  return [...switches].reduce((choice, [defect, isOn]) => switchDefect(choice, defect, isOn), plain);
}

function known<Name extends string>(what: string, typed: string, names: readonly Name[]): Name {
  const name = names.find((candidate) => candidate === typed);
  if (name !== undefined) return name;
  const hint = didYouMean(typed, names) || `; the ${what}s are ${names.join(', ')}`;
  throw wrongCall(`unknown ${what} '${typed}'${hint}`);
}
