/** Which of the images that hold a kernel a device gets, in a runtime with or without its defects. */
import { present } from '../../expect.ts';
import { hasDefect, type Defect, type ToolchainChoice } from '../../releases.ts';
import type { DeviceIdentity } from '../device.ts';
import { fitOf, GENERIC_RANK, type Fit, type ImageKind } from './image-fit.ts';
import type { Offer } from './record.ts';

export interface ImageChoice {
  /** An index into the images offered. The device may be unable to load it: see `fits`. */
  readonly taken?: number;
  readonly fits: readonly Fit[];
  readonly verdicts: readonly Pick<Offer, 'verdict' | 'reason'>[];
  /** The defect without which the choice would have been another. */
  readonly defect?: Defect;
}

interface Blunder {
  readonly taken: number;
  readonly defect: Defect;
  readonly reason: string;
}

export function chooseImage(
  offered: readonly ImageKind[],
  device: DeviceIdentity,
  toolchain: ToolchainChoice,
): ImageChoice {
  // The host device runs the host's own copy of the kernel in DPC++, so any image will do.
  const isHost = device.backend === 'host';
  const fits = offered.map((image): Fit =>
    isHost ? { rank: 1, reason: 'the host device runs any image' } : fitOf(image, device),
  );
  const best = bestOf(fits);
  const possible = isHost ? undefined : blunderOf(fits, device, toolchain);
  const blunder = possible?.taken === best ? undefined : possible;
  const taken = blunder?.taken ?? best;

  const verdicts = fits.map(({ rank, reason }, index): Pick<Offer, 'verdict' | 'reason'> => {
    if (index === taken) return { verdict: 'chosen', reason: blunder ? `${blunder.reason}; ${reason}` : reason };
    if (rank === undefined) return { verdict: 'rejected', reason };
    const loss = blunder ? 'it was never looked at' : whyLost(rank, present(fits[present(taken)]?.rank));
    return { verdict: 'passed-over', reason: `${reason}, but ${loss}` };
  });
  return { taken, fits, verdicts, defect: blunder?.defect };
}

/** As in DPC++: the first of the device's own target, or else the last generic one. */
function bestOf(fits: readonly Fit[]): number | undefined {
  const ranks = fits.map(({ rank = -1 }) => rank);
  const highest = Math.max(...ranks);
  if (highest < GENERIC_RANK) return undefined;
  return highest === GENERIC_RANK ? ranks.lastIndexOf(highest) : ranks.indexOf(highest);
}

function whyLost(rank: number, winner: number): string {
  if (rank === winner) return `the ${rank === GENERIC_RANK ? 'last' : 'first'} of equals is taken`;
  return rank === GENERIC_RANK
    ? "an image of the device's own target comes first"
    : 'another SM version suits it better';
}

function blunderOf(fits: readonly Fit[], device: DeviceIdentity, toolchain: ToolchainChoice): Blunder | undefined {
  const isCuda = device.backend === 'cuda';
  if (hasDefect(toolchain, 'first-image') && (isCuda || fits.length === 1)) {
    const reason =
      fits.length === 1
        ? 'a lone image goes to the backend unasked'
        : 'CUDA takes the first image, whatever its target';
    return { taken: 0, defect: 'first-image', reason };
  }
  const firstPtx = fits.findIndex((fit) => fit.rank !== undefined || fit.misfit === 'too-new');
  if (!hasDefect(toolchain, 'first-sm') || !isCuda || firstPtx < 0) return undefined;
  return { taken: firstPtx, defect: 'first-sm', reason: 'the first NVPTX image is taken, whatever the card' };
}
