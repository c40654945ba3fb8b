/** What an image of ours keeps in property sets, beside its code and its entry table. */
import { concatBytes, encodeText, littleEndian } from './bytes.ts';
import type { DeviceImage } from './image.ts';

export const SETS = {
  requirements: 'SYCL/device requirements',
  metadata: 'SYCL/program metadata',
  miscellaneous: 'SYCL/misc properties',
  image: 'syclpad/image',
  kernels: 'syclpad/kernels',
} as const;

/** In DPC++'s set of requirements. */
export const ARCHITECTURE_PROPERTY = 'compile_target';

/** DPC++'s numbers for the aspects of SYCL 2020. */
export const ASPECT_NUMBERS: Readonly<Record<string, number>> = {
  ...{ cpu: 1, gpu: 2, accelerator: 3, custom: 4, fp16: 5, fp64: 6, image: 9, online_compiler: 10, online_linker: 11 },
  ...{ queue_profiling: 12, usm_device_allocations: 13, usm_host_allocations: 14, usm_shared_allocations: 15 },
  ...{ usm_system_allocations: 17, usm_atomic_host_allocations: 26, usm_atomic_shared_allocations: 27 },
  ...{ atomic64: 28, host_debuggable: 32, emulated: 40 },
};

export type PropertyValue = number | Uint8Array | string;
export type Properties = (readonly [name: string, value: PropertyValue])[];

/** A set with nothing in it is left out. */
export function propertySetsOf(image: DeviceImage): [name: string, properties: Properties][] {
  const { architecture, format, kernels, constants, wasm, kernelIr } = image;
  // DPC++ splits an image until its kernels need the same; ours may differ, so the image states what they all need.
  const aspects = kernels[0]?.aspects.filter((aspect) => kernels.every((kernel) => kernel.aspects.includes(aspect)));
  const sets: Record<string, Record<string, PropertyValue | undefined> | Properties> = {
    [SETS.requirements]: {
      aspects: words((aspects ?? []).flatMap((aspect) => ASPECT_NUMBERS[aspect] ?? [])),
      [ARCHITECTURE_PROPERTY]: architecture === undefined ? undefined : encodeText(architecture),
    },
    [SETS.metadata]: kernels.flatMap(({ symbol, requiredWorkGroupSize: size }) =>
      size ? [[`${symbol}@reqd_work_group_size`, words(size)] as const] : [],
    ),
    [SETS.miscellaneous]: { optLevel: 2 },
    [SETS.image]: {
      format,
      constants: constants.bytes,
      relocations: words(constants.relocations),
      wasm,
      kernelIr,
    },
    [SETS.kernels]: kernels.map((kernel) => [kernel.symbol, JSON.stringify(kernel)] as const),
  };
  return Object.entries(sets)
    .map(([name, set]): [string, Properties] => [name, Array.isArray(set) ? set : presentIn(set)])
    .filter(([, properties]) => properties.length > 0);
}

function presentIn(set: Record<string, PropertyValue | undefined>): Properties {
  return Object.entries(set).flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));
}

function words(values: readonly number[]): Uint8Array {
  return concatBytes(values.map((value) => littleEndian(value, 4)));
}
