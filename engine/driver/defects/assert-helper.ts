import type { DeviceImage } from '../../formats/image.ts';
import { hasDefect, type ToolchainChoice } from '../../releases.ts';
import { isSpir, type Target } from '../command/targets.ts';

/** The kernel that copied a failed `assert`'s report to the host. Here it is a name in the entry table, with no code. */
const ASSERT_HELPER = '_ZTSN2cl4sycl6detail23__sycl_service_kernel__16AssertInfoCopierE';

/** `images` are those of one link for one target. The fix for `kernel-sets` is in the runtime, and leaves the helper. */
export function withAssertHelper(images: DeviceImage[], target: Target, toolchain: ToolchainChoice): DeviceImage[] {
  const [first] = images;
  if (!first || !isSpir(target) || !hasDefect({ ...toolchain, fixes: [] }, 'kernel-sets')) return images;
  return images.with(0, { ...first, entries: [...first.entries, ASSERT_HELPER] });
}
