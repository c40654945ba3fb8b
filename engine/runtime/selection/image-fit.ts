/** Which images a device's backend takes, and which of them it likes best. */
import type { DeviceImage } from '../../formats/image.ts';
import type { DeviceIdentity } from '../device.ts';

export type ImageKind = Pick<DeviceImage, 'target' | 'architecture'>;

/** The image of the highest rank wins. */
export type Fit =
  | { readonly rank: number; readonly reason: string }
  | { readonly rank?: undefined; readonly reason: string; readonly misfit: 'target' | 'architecture' | 'too-new' };

const GENERIC_TARGETS = ['spir64', 'spirv64'];
export const GENERIC_RANK = 0;
const OWN_RANK = 1;
const OPENCL_TARGETS = { cpu: 'spir64_x86_64', gpu: 'spir64_gen', accelerator: 'spir64_fpga' };

export function acceptedTargets({ backend, type, architecture }: DeviceIdentity): { own: string; generic: boolean } {
  switch (backend) {
    case 'host':
    case 'native_cpu':
      return { own: 'native_cpu', generic: true };
    case 'webgpu':
      return { own: 'wgsl', generic: true };
    case 'opencl':
      return { own: OPENCL_TARGETS[type], generic: true };
    case 'level_zero':
      return { own: 'spir64_gen', generic: true };
    case 'cuda':
      return { own: 'nvptx64', generic: false };
    case 'hip':
      return { own: smNumber(architecture) === undefined ? 'amdgcn' : 'nvptx64', generic: false };
  }
}

export function fitOf({ target, architecture }: ImageKind, device: DeviceIdentity): Fit {
  const { own, generic } = acceptedTargets(device);
  if (generic && GENERIC_TARGETS.includes(target)) {
    return { rank: GENERIC_RANK, reason: 'generic SPIR-V, which the device compiles when it runs' };
  }
  if (target !== own) {
    return { misfit: 'target', reason: `this device takes ${own}${generic ? ' or spir64' : ' alone'}` };
  }
  const card = device.architecture;
  if (target === 'nvptx64') return smFit(architecture, device);
  if (architecture === undefined || card === undefined || architecture === card) {
    return { rank: OWN_RANK, reason: "built for this device's own target" };
  }
  return { misfit: 'architecture', reason: `built for ${architecture}, and the device is ${card}` };
}

/** PTX runs on its own SM version and on later ones. With an `a` at its end, it runs on its own alone. */
function smFit(architecture: string | undefined, { architecture: card, architectureIsAssumed }: DeviceIdentity): Fit {
  const needs = smNumber(architecture) ?? 0;
  const has = smNumber(card);
  if (has === undefined)
    return { rank: 1 / (1 + needs), reason: "the card's SM version is unknown, so the oldest is safest" };
  const whose = `the card's ${card ?? ''}${architectureIsAssumed ? ' (assumed)' : ''}`;
  const isExact = architecture?.endsWith('a') === true;
  if (needs > has) return { misfit: 'too-new', reason: `too new for ${whose}` };
  if (isExact && needs < has) return { misfit: 'too-new', reason: `it runs on sm_${needs} alone, not on ${whose}` };
  return { rank: OWN_RANK + needs + (isExact ? 0.5 : 0), reason: `runs on ${whose}` };
}

export function smNumber(architecture: string | undefined): number | undefined {
  const digits = /^sm_(\d+)/.exec(architecture ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function imageLabel({ target, architecture }: ImageKind): string {
  return architecture ? `${target}:${architecture}` : target;
}
