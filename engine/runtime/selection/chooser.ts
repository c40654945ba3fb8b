/** Makes one run's choices of device and image, and records each. */
import { present } from '../../expect.ts';
import type { DeviceImage } from '../../formats/image.ts';
import { getOrAdd } from '../../get-or-add.ts';
import { hasDefect, type ToolchainChoice } from '../../releases.ts';
import type { DeviceDescription } from '../device.ts';
import type { RunEvent } from '../events.ts';
import { fatalAt } from '../fatal.ts';
import { KernelCatalog, type KernelCode } from '../kernel-catalog.ts';
import { listingLines } from '../listing.ts';
import { selectionSettings, sightDevices, type Environment, type Sighting } from '../selection.ts';
import { asInvalid, SyclError } from '../sycl-error.ts';
import { chooseDevice, nameDevice } from './choose-device.ts';
import { chooseImage } from './choose-image.ts';
import { loadError, noImageError } from './image-errors.ts';
import { imageLabel } from './image-fit.ts';
import { Journal } from './journal.ts';
import { findOverlap, KERNEL_SETS_ASSERTION } from './kernel-sets.ts';
import {
  chosenOf,
  type DeviceSelection,
  type ImageSelection,
  type SelectionFailure,
  type SelectorName,
  type StandardSelector,
} from './record.ts';
import { standardPoints, total, type Scoring } from './scores.ts';

export interface ChooserOptions {
  /** Every device, before the selection variables apply. */
  readonly machine: readonly DeviceDescription[];
  readonly images: readonly DeviceImage[];
  readonly environment: Environment;
  readonly toolchain: ToolchainChoice;
  readonly emit: (event: RunEvent) => void;
}

/** A selector whose scores are random never repeats itself. */
const MOST_REMEMBERED_CALLS = 1000;

export class Chooser {
  readonly catalog: KernelCatalog;
  /** A `sycl::device` is an index into these. */
  readonly visible: readonly Sighting<DeviceDescription>[];
  private readonly sightings: readonly Sighting<DeviceDescription>[] = [];
  private readonly refusal?: { readonly error: SyclError; readonly selection: SelectionFailure };
  private readonly journal: Journal;
  private readonly scoring: Scoring;
  private readonly deviceSelections = new Map<string, DeviceSelection>();
  private readonly imageSelections = new Map<string, KernelCode | SyclError>();

  constructor(private readonly options: ChooserOptions) {
    const { machine, images, environment, toolchain, emit } = options;
    this.catalog = new KernelCatalog(images);
    this.journal = new Journal(environment, emit);
    this.scoring = {
      release: toolchain.release,
      environment,
      machine,
      hasImageFor: (device) => this.catalog.hasImageFor(device),
    };
    try {
      this.sightings = sightDevices(machine, environment);
    } catch (thrown) {
      const error = asInvalid(thrown);
      this.refusal = { error, selection: { about: 'failure', failure: error.message } };
    }
    this.visible = this.sightings.filter(({ hidden }) => hidden === undefined);
  }

  /** What DPC++ does before `main`. */
  registerImages(): void {
    const overlap = hasDefect(this.options.toolchain, 'kernel-sets') ? findOverlap(this.options.images) : undefined;
    if (overlap === undefined) return;
    const failure = `the runtime's assertion "${KERNEL_SETS_ASSERTION}" failed: ${overlap}`;
    this.journal.record({ about: 'failure', failure, defect: 'kernel-sets' });
    throw fatalAt('kernel-sets', failure);
  }

  /** Throws if a selection variable is not well formed. */
  countDevices(): number {
    if (!this.refusal) return this.visible.length;
    this.journal.record(this.refusal.selection);
    throw this.refusal.error;
  }

  score(selector: StandardSelector, device: number): number {
    const points = standardPoints(selector, present(this.visible[device]).device, this.scoring);
    return typeof points === 'string' ? -1 : total(points);
  }

  /** `scores` holds what the selector gave each device that it was asked about. */
  selectDevice(selector: SelectorName, scores: readonly (readonly [device: number, score: number])[]): number {
    const { machine, environment, toolchain } = this.options;
    if (this.deviceSelections.size >= MOST_REMEMBERED_CALLS) this.deviceSelections.clear();
    const selection = getOrAdd(this.deviceSelections, `${selector} ${scores.join()}`, () => {
      const call = {
        selector,
        scores: new Map(scores.map(([device, score]) => [present(this.visible[device]), score])),
      };
      return chooseDevice(call, this.sightings, this.scoring, hasDefect(toolchain, 'selector-ignores-backend'));
    });
    this.journal.record(selection);
    const chosen = chosenOf(selection.candidates);
    if (chosen) return this.visible.findIndex(({ tag }) => tag === chosen.device.tag);

    const type = ['gpu', 'cpu', 'accelerator'].includes(selector) ? ` 'info::device_type::${selector}'` : '';
    const settings = selectionSettings(environment);
    const heading = `No device of requested type${type} available${settings.length > 0 ? ` with ${settings.join(' and ')}` : ''}.`;
    throw new SyclError('runtime', [`${heading} This machine has:`, ...listingLines(machine)].join('\n  '));
  }

  /** The image that a launch would get, without a word to anyone. */
  findCode(key: string, device: number): KernelCode | undefined {
    const offered = this.catalog.codeOf(key);
    const images = offered.map(({ image }) => image);
    return offered[chooseImage(images, present(this.visible[device]).device, this.options.toolchain).taken ?? -1];
  }

  selectCode(key: string, device: number): KernelCode {
    const outcome = getOrAdd(this.imageSelections, `${device} ${key}`, () =>
      this.decideCode(key, present(this.visible[device])),
    );
    if (outcome instanceof SyclError) throw outcome;
    return outcome;
  }

  private decideCode(key: string, sighting: Sighting): KernelCode | SyclError {
    const { device } = sighting;
    const offered = this.catalog.codeOf(key);
    const kernel = offered[0]?.kernel.name;
    if (kernel === undefined) {
      const error = new SyclError(
        'runtime',
        `No kernel named ${key} was found: the program holds no device code for it. A link by g++, or without -fsycl, drops the device images: link with -fsycl, or add the object that -fsycl-link makes`,
      );
      this.journal.record({ about: 'failure', failure: error.message });
      return error;
    }
    const images = offered.map(({ image }) => image);
    const { taken = -1, fits, verdicts, defect } = chooseImage(images, device, this.options.toolchain);
    const code = offered[taken];
    let outcome = code ?? noImageError(kernel, images, device);
    if (code && fits[taken]?.rank === undefined) outcome = loadError(code.image, device);
    const selection: ImageSelection = {
      about: 'image',
      kernel,
      device: nameDevice(sighting),
      offers: offered.map(({ image, imageIndex }, index) => ({
        image: imageIndex,
        label: imageLabel(image),
        ...present(verdicts[index]),
      })),
      failure: outcome instanceof SyclError ? outcome.message : undefined,
      defect,
    };
    this.journal.record(selection);
    return outcome;
  }
}
