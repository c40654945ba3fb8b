/** What the runtime tells of each choice that it makes. The Selection pane and the trace variables show these. */
import type { Defect } from '../../releases.ts';

export type StandardSelector = 'default' | 'gpu' | 'cpu' | 'accelerator' | 'aspect' | 'filter';
export type SelectorName = StandardSelector | 'custom';

export interface NamedDevice {
  /** Such as `cuda:0`. */
  readonly tag: string;
  readonly name: string;
  readonly simulated: boolean;
  readonly architecture?: string;
  readonly architectureIsAssumed?: boolean;
}

export interface Candidate {
  readonly device: NamedDevice;
  /** `hidden`: a variable took it off the list, so no selector saw it. */
  readonly verdict: 'chosen' | 'passed-over' | 'rejected' | 'hidden';
  readonly score?: number;
  readonly reason: string;
}

/** One call of a selector. */
export interface DeviceSelection {
  readonly about: 'device';
  readonly selector: SelectorName;
  /** The selection variables that are set. */
  readonly settings: Readonly<Record<string, string>>;
  readonly candidates: readonly Candidate[];
  /** The defect without which the choice would have been another. */
  readonly defect?: Defect;
}

export interface Offer {
  /** Its place among the executable's images. */
  readonly image: number;
  /** Such as `spir64` or `nvptx64:sm_80`. */
  readonly label: string;
  readonly verdict: 'chosen' | 'passed-over' | 'rejected';
  readonly reason: string;
}

/** The first launch of a kernel on a device. */
export interface ImageSelection {
  readonly about: 'image';
  readonly kernel: string;
  readonly device: NamedDevice;
  /** Every image that holds the kernel, in the executable's order. */
  readonly offers: readonly Offer[];
  /** The text of the exception, if no image suits or the device refused the one that it was given. */
  readonly failure?: string;
  readonly defect?: Defect;
}

/** The runtime gave up before it could choose. */
export interface SelectionFailure {
  readonly about: 'failure';
  readonly failure: string;
  readonly defect?: Defect;
}

/** `omitted`: there were too many to tell. It comes once. */
export type Selection = DeviceSelection | ImageSelection | SelectionFailure | { readonly about: 'omitted' };

export const SELECTOR_TITLES: Readonly<Record<SelectorName, string>> = {
  default: 'default_selector_v',
  gpu: 'gpu_selector_v',
  cpu: 'cpu_selector_v',
  accelerator: 'accelerator_selector_v',
  aspect: 'aspect_selector',
  filter: 'filter_selector',
  custom: "the program's own selector",
};

export function chosenOf<T extends Candidate | Offer>(entries: readonly T[]): T | undefined {
  return entries.find(({ verdict }) => verdict === 'chosen');
}

/** The defects that changed a choice, each once. */
export function defectsMet(selections: readonly Selection[]): Defect[] {
  return [
    ...new Set(selections.flatMap((selection) => (selection.about === 'omitted' ? [] : (selection.defect ?? [])))),
  ];
}
