/**
 * Matches the kernels of a device pass with the host's. Mangled names will not do: they number lambdas, and a lambda
 * inside `#ifdef __SYCL_DEVICE_ONLY__` shifts the numbers of those after it.
 */
import { errorAt } from '../diagnostic.ts';
import { attachmentOf, DebugInfo, numberField, textField } from '../ir/text/debug-info.ts';
import type { Outline } from '../ir/text/outline.ts';
import type { FoundKernel } from './find-kernels.ts';

export interface ComparableKernel extends FoundKernel {
  /** The names and places of its captures. */
  readonly captures: string;
}

/** Needs the module's full debug information. */
export function withCaptures(kernel: FoundKernel, outline: Outline): ComparableKernel {
  const debugInfo = new DebugInfo(outline.metadata);
  const follow = (node: string, field: string): string => debugInfo.node(numberField(node, field));
  const describe = (type: string): string => {
    if (/DW_TAG_(typedef|const_type|array_type)/.test(type)) return describe(follow(type, 'baseType'));
    const elements = Array.from(follow(type, 'elements').matchAll(/!(\d+)/g), ([, id]) => debugInfo.node(Number(id)));
    const members = elements.filter((node) => /DW_TAG_(member|inheritance)/.test(node));
    return members
      .map(
        (member) =>
          `${textField(member, 'name') ?? ''}@${numberField(member, 'offset') ?? 0}{${describe(follow(member, 'baseType'))}}`,
      )
      .join();
  };
  return { ...kernel, captures: describe(follow(debugInfo.node(attachmentOf(kernel.body ?? '')), 'scope')) };
}

/** For each host kernel, in order, the device pass's. */
export function pairKernels(
  host: readonly ComparableKernel[],
  device: readonly ComparableKernel[],
): ComparableKernel[] {
  const unpaired = new Set(device);
  const family = ({ symbol }: FoundKernel): string => symbol.replace(/E\d+_/g, 'E_');
  const place = ({ location }: FoundKernel): string => `${location?.file ?? ''}:${location?.line ?? 0}`;

  return host.map((kernel) => {
    const relatives = [...unpaired].filter((other) => family(other) === family(kernel));
    const isOnlyOne = relatives.length === 1 && host.filter((other) => family(other) === family(kernel)).length === 1;
    const partner = isOnlyOne ? relatives[0] : relatives.find((other) => place(other) === place(kernel));
    if (!partner) {
      const message =
        'this kernel is missing when the file is compiled for the device; test __SYCL_DEVICE_ONLY__ inside a kernel, not around it';
      throw errorAt('device-pass', message, kernel.location);
    }
    if (partner.argumentBytes !== kernel.argumentBytes || partner.captures !== kernel.captures) {
      const message =
        'this kernel captures different variables, or in another order, on the host and on the device; list its captures, as in [a, b], or use them outside the #if';
      throw errorAt('device-pass', message, kernel.location);
    }
    unpaired.delete(partner);
    return partner;
  });
}
