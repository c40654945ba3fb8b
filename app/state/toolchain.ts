/** The release, defects, faults and machine that the project asks for. */
import { create } from 'zustand';
import { stockNameOf } from '../../engine/lab/machines.ts';
import {
  DEFAULT_TOOLCHAIN,
  switchDefect,
  switchFault,
  type Defect,
  type Fault,
  type Release,
  type ToolchainChoice,
} from '../../engine/releases.ts';
import { updateProject, useProject } from './project.ts';

function changeToolchain(change: (choice: ToolchainChoice) => ToolchainChoice): void {
  updateProject({ toolchain: change(useProject.getState().project.toolchain) });
}

/** The new release starts with all its own defects, and those that the user added stay on. */
export function chooseRelease(release: Release): void {
  changeToolchain(({ defects, faults }) =>
    defects.reduce((choice, defect) => switchDefect(choice, defect, true), { ...DEFAULT_TOOLCHAIN, release, faults }),
  );
}

export function setDefect(defect: Defect, isOn: boolean): void {
  changeToolchain((choice) => switchDefect(choice, defect, isOn));
}

export function setFault(fault: Fault, isOn: boolean): void {
  changeToolchain((choice) => switchFault(choice, fault, isOn));
}

/** The last pasted listing stays on offer, so that trying another machine loses nothing. */
export const usePastedListing = create<string>(() => '');

/** Empty for this computer. */
export function chooseMachine(listing: string): void {
  const { machine } = useProject.getState().project;
  if (machine !== '' && stockNameOf(machine) === undefined) usePastedListing.setState(machine, true);
  updateProject({ machine: listing.trim() === '' ? '' : listing });
}

export function returnToToday(): void {
  chooseMachine('');
  updateProject({ toolchain: DEFAULT_TOOLCHAIN });
}
