/** A listed GPU's architecture: from the listing where it says, or else from the card's name. */
import type { DeviceIdentity } from '../device.ts';
import type { ListedDevice } from './identify.ts';

type Architecture = Pick<DeviceIdentity, 'architecture' | 'architectureIsAssumed'>;
type Cards = readonly [name: RegExp, architecture: string][];

/** The first that matches counts. */
const NVIDIA_CARDS: Cards = [
  [/RTX 50[5-9]0|RTX PRO/, 'sm_120'],
  [/\bG?B[12]00\b/, 'sm_100'],
  [/\bG?H(100|200|800|20)\b/, 'sm_90'],
  [/RTX 40[5-9]0|\bL(4|20|40S?)\b|\bAda\b/, 'sm_89'],
  [/\bOrin\b/, 'sm_87'],
  [/\bA(100|800|30)\b/, 'sm_80'],
  [/RTX (30[5-9]0|2050|A\d)|\bA(2|10G?|16|40)\b/, 'sm_86'],
  [/RTX 20[6-8]0|GTX 16\d0|Quadro RTX|TITAN RTX|\bT(4|\d{3,4})\b|MX[45]50/, 'sm_75'],
  [/\bXavier\b/, 'sm_72'],
  [/\bG?V100S?\b|TITAN V\b/, 'sm_70'],
  [/\bG?P100\b/, 'sm_60'],
  [/GTX? 10[3-8]0|TITAN Xp|\(Pascal\)|\bP(4|40|\d{3,4})\b|MX(150|[23]\d0)/, 'sm_61'],
  [/GTX 9[5-8]0\b|GTX TITAN X|\bM(40|60|[2-6]000)\b/, 'sm_52'],
  [/GTX 750|\b(8[3-6]|9[3-6])0MX?\b/, 'sm_50'],
  [/\bK80\b/, 'sm_37'],
  [/\bK[24]0[cmXs]*\b|GTX 780|GTX TITAN/, 'sm_35'],
];

const OTHER_CARDS: Cards = [
  [/\bMI3[02]\d/, 'gfx942'],
  [/\bMI2[15]0/, 'gfx90a'],
  [/\bMI100\b/, 'gfx908'],
  [/\bMI[56]0\b|Radeon VII/, 'gfx906'],
  [/RX 9070/, 'gfx1201'],
  [/RX 7900|W7[89]00/, 'gfx1100'],
  [/RX 6[89]\d0|W6800/, 'gfx1030'],
  [/RX 67\d0/, 'gfx1031'],
  [/GPU Max 1\d{3}/, 'pvc'],
  [/\bA(7[57]0|580)M? Graphics|GPU Flex 170/, 'acm_g10'],
  [/\bA3[1578]0M? Graphics|GPU Flex 140/, 'acm_g11'],
  [/\bB5[78]0 Graphics/, 'bmg_g21'],
];

/** The newest card that a CUDA release can drive, newest release first. */
const NEWEST_FOR_CUDA: readonly [release: number, architecture: string][] = [
  [11.8, 'sm_90'],
  [11.1, 'sm_86'],
  [11, 'sm_80'],
  [0, 'sm_75'],
];

export function architectureOf(device: ListedDevice & { name: string }, isOnNvidia: boolean): Architecture {
  const { name, version = '', driverVersion = '' } = device;
  const named = (cards: Cards): string | undefined => cards.find(([card]) => card.test(name))?.[1];
  // `dg2` is the older name of `acm`.
  const stated = /^(?:nvidia|amd|intel)_gpu_(\w{1,20})$/.exec(device.architecture ?? '')?.[1]?.replace(/^dg2/, 'acm');
  if (!isOnNvidia)
    return { architecture: stated ?? /\bgfx[\da-f]{3,4}\b/.exec(`${version} ${name}`)?.[0] ?? named(OTHER_CARDS) };

  // Until 2022 the version was 0.0, and for a while afterwards it gave the major number twice.
  const [, major, minor = ''] = /^(?:Compute Capability )?([1-9]\d?)\.(\d)$/.exec(version) ?? [];
  const capability = major && `sm_${major}${minor}`;
  const known = stated ?? (major === minor ? (named(NVIDIA_CARDS) ?? capability) : (capability ?? named(NVIDIA_CARDS)));
  if (known) return { architecture: known };
  const cuda = Number(/CUDA (\d+\.\d+)/.exec(driverVersion)?.[1] ?? Infinity);
  return { architecture: NEWEST_FOR_CUDA.find(([release]) => cuda >= release)?.[1], architectureIsAssumed: true };
}
