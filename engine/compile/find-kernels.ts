/** Finds the kernels of a source: the functions that call the `__syclpad_kernel` marker. */
import { DiagnosticError, errorAt, type SourceLocation } from '../diagnostic.ts';
import { present } from '../expect.ts';
import { DEFAULT_SUB_GROUP_SIZE } from '../ir/kernel.ts';
import { DebugInfo } from '../ir/text/debug-info.ts';
import { NAME, reachableSymbols, type Outline, type OutlineSymbol } from '../ir/text/outline.ts';
import { cStringIn } from '../ir/text/strings.ts';
import type { Annotation } from './annotations.ts';
import type { KernelEntry } from './device-unit.ts';
import { REQUIRED_ASPECTS, REQUIRED_SUB_GROUP_SIZE, REQUIRED_WORK_GROUP_SIZE } from './kernel-attributes.ts';

export const KERNEL_MARKER = new RegExp(
  String.raw`\n +call void @__syclpad_kernel\(ptr[^@]*@(${NAME}), i32[ a-z]*(\d+), i32[ a-z]*(\d), i1[ a-z]* (true|false)\).*`,
);

export interface FoundKernel extends Omit<KernelEntry, 'key' | 'aspects'> {
  /** The first line of the user's own function that the entry reaches, if it reaches one. */
  readonly body?: string;
  /** Values of `sycl::aspect` from `device_has`. */
  readonly aspectValues: readonly number[];
}

export function findKernels(outline: Outline, annotations: readonly Annotation[]): FoundKernel[] {
  const kernels = [...outline.symbols.values()]
    .filter(({ isDefined, text }) => isDefined && text.includes('@__syclpad_kernel('))
    .map((entry) => describeKernel(entry, outline, annotations));
  refuseDuplicateNames(kernels);
  return kernels;
}

function describeKernel(entry: OutlineSymbol, outline: Outline, annotations: readonly Annotation[]): FoundKernel {
  const [, nameSymbol = '', argumentBytes, dimensions, hasWorkGroups] = present(
    KERNEL_MARKER.exec(entry.text),
    'a kernel marker',
  );
  const reached = reachableSymbols([entry.name], (name) => outline.symbols.get(name));
  const body = [...reached.values()].map(({ text }) => /^define .* !dbg !.*/.exec(text)?.[0]).find(Boolean);
  const location = body ? new DebugInfo(outline.metadata).locationOf(body) : undefined;
  const valuesOf = (attribute: string): (readonly number[])[] =>
    annotations.filter(({ symbol, name }) => name === attribute && reached.has(symbol)).map(({ values }) => values);

  const [subGroupSize] = agreed(valuesOf(REQUIRED_SUB_GROUP_SIZE), 'sub-group', location) ?? [];
  const [x, y = 1, z = 1] = agreed(valuesOf(REQUIRED_WORK_GROUP_SIZE), 'work-group', location)?.toReversed() ?? [];
  return {
    symbol: entry.name,
    name: present(cStringIn(outline.symbols.get(nameSymbol)?.text ?? ''), "a kernel's name"),
    location,
    body,
    argumentBytes: Number(argumentBytes),
    dimensions: Number(dimensions) as 1 | 2 | 3,
    hasWorkGroups: hasWorkGroups === 'true',
    subGroupSize: subGroupSize ?? DEFAULT_SUB_GROUP_SIZE,
    requiresSubGroupSize: subGroupSize !== undefined,
    requiredWorkGroupSize: x === undefined ? undefined : [x, y, z],
    aspectValues: valuesOf(REQUIRED_ASPECTS).flat(),
  };
}

function agreed(
  sizes: (readonly number[])[],
  what: string,
  location: SourceLocation | undefined,
): readonly number[] | undefined {
  const distinct = [...new Set(sizes.map((size) => size.join(', ')))];
  if (distinct.length > 1)
    throw errorAt(
      'kernel-attribute',
      `this kernel requires different ${what} sizes: (${distinct.join(') and (')})`,
      location,
    );
  return sizes[0];
}

function refuseDuplicateNames(kernels: readonly FoundKernel[]): void {
  const byName = new Map<string, FoundKernel>();
  for (const kernel of kernels) {
    const first = byName.get(kernel.name);
    byName.set(kernel.name, kernel);
    // One function object may be launched in several ways, unnamed or under one name.
    if (!first || first.body === kernel.body) continue;
    const [earlier, later] = [first.location, kernel.location]
      .filter((location) => location !== undefined)
      .sort((a, b) => a.line - b.line);
    throw new DiagnosticError([
      {
        severity: 'error',
        kind: 'duplicate-kernel-name',
        message: `two different kernels have the name ${kernel.name}; give each its own name, or leave the names out`,
        locations: [later, earlier].filter((location) => location !== undefined),
        notes: [{ message: 'the other kernel is here', location: earlier }],
      },
    ]);
  }
}
