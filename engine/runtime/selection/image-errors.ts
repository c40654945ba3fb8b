/** What a program is told when a device has no image, or is given one that it cannot load. The texts are DPC++'s. */
import type { DeviceImage } from '../../formats/image.ts';
import { wrappedCode } from '../../formats/wrapped-code.ts';
import type { DeviceIdentity } from '../device.ts';
import { displayName } from '../listing.ts';
import { SyclError } from '../sycl-error.ts';
import { acceptedTargets, fitOf, imageLabel, smNumber, type ImageKind } from './image-fit.ts';

const NVPTX = 'nvptx64-nvidia-cuda';
const AMDGCN = 'amdgcn-amd-amdhsa';
const OLDEST_SM = 50;
const VENDOR_OF_TARGET: Partial<Record<string, string>> = { nvptx64: 'nvidia', amdgcn: 'amd', spir64_gen: 'intel' };

export function noImageError(kernel: string, offered: readonly ImageKind[], device: DeviceIdentity): SyclError {
  const misfits = offered.flatMap((image) => {
    const fit = fitOf(image, device);
    return fit.rank === undefined && fit.misfit !== 'target'
      ? `${imageLabel(image)} (${fit.reason})`
      : imageLabel(image);
  });
  return new SyclError(
    'runtime',
    `PI_INVALID_BINARY (-42): no image of kernel ${kernel} suits ${displayName(device)} (${device.backend}): ` +
      `the program holds ${[...new Set(misfits)].join(', ')}. ${remedy(offered, device)}`,
  );
}

function remedy(offered: readonly ImageKind[], device: DeviceIdentity): string {
  const { own, generic } = acceptedTargets(device);
  const { architecture } = device;
  const buildWith = (added: string): string =>
    `Build it with -fsycl-targets=${[...new Set([...offered.map(spell), added])].join(',')}`;
  if (generic) return buildWith('spir64');
  if ((smNumber(architecture) ?? OLDEST_SM) < OLDEST_SM) return `No target here is older than sm_${OLDEST_SM}`;
  if (offered.some(({ target }) => target === own)) return buildWith(spell({ target: own, architecture }));
  if (own === 'nvptx64') return buildWith(NVPTX);
  if (architecture === undefined) {
    return `${buildWith(AMDGCN)} -Xsycl-target-backend=${AMDGCN} --offload-arch=ARCH, where ARCH is the card's gfx number`;
  }
  return `${buildWith(AMDGCN)} -Xsycl-target-backend=${AMDGCN} --offload-arch=${architecture}`;
}

/** As `-fsycl-targets` takes it. */
function spell({ target, architecture }: ImageKind): string {
  const vendor = VENDOR_OF_TARGET[target];
  if (target === 'nvptx64' && (smNumber(architecture) ?? OLDEST_SM) === OLDEST_SM) return NVPTX;
  return vendor && architecture ? `${vendor}_gpu_${architecture}` : target;
}

/** For an image that a defect has handed to a device that it does not suit. */
export function loadError(image: DeviceImage, device: DeviceIdentity): SyclError {
  const buildError = (log: string, code: string): SyclError =>
    new SyclError(
      'build',
      `The program was built for 1 devices\nBuild program log for '${displayName(device)}':\n${log}\n${code}`,
    );
  const misfit = `the image is ${imageLabel(image)}: ${fitOf(image, device).reason}`;
  if (device.backend === 'cuda') {
    if (image.format === 'spirv') {
      return new SyclError('feature_not_supported', 'Online compilation is not supported in this context');
    }
    return buildError(
      misfit,
      image.format === 'ptx' ? 'CUDA_ERROR_NO_BINARY_FOR_GPU (209)' : 'CUDA_ERROR_INVALID_IMAGE (200)',
    );
  }
  if (device.backend === 'opencl' && image.format === 'ptx') {
    return buildError(logOfReadingAsSource(wrappedCode(image)), 'OpenCL API failed: CL_INVALID_VALUE (-30)');
  }
  return buildError(misfit, 'The driver could not load the image');
}

/** An OpenCL compiler takes the bytes for a C string, and quotes that line without what is not UTF-8. */
function logOfReadingAsSource(bytes: Uint8Array): string {
  const source = Array.from(bytes.subarray(0, bytes.indexOf(0)));
  const show = (byte: number): string =>
    byte < 0x20 ? `<U+${byte.toString(16).toUpperCase().padStart(4, '0')}>` : String.fromCharCode(byte);
  const quoted = source
    .filter((byte) => byte < 0x80)
    .map(show)
    .join('');
  return source
    .flatMap((byte, index) =>
      byte < 0x80 ? [] : `<kernel>:1:${index + 1}: error: source file is not valid UTF-8\n${quoted}`,
    )
    .join('\n');
}
