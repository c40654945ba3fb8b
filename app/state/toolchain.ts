/** The release, defects, faults and machine that the project asks for. */
import {
  DEFAULT_TOOLCHAIN,
  switchDefect,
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
  changeToolchain((choice) => {
    const others = choice.faults.filter((other) => other !== fault);
    return { ...choice, faults: isOn ? [...others, fault] : others };
  });
}

/** Empty for this computer. */
export function chooseMachine(listing: string): void {
  updateProject({ machine: listing.trim() === '' ? '' : listing });
}

export function returnToToday(): void {
  updateProject({ toolchain: DEFAULT_TOOLCHAIN, machine: '' });
}
