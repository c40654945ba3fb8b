import type { Span } from '../../formats/bytes.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import type { NodeFacts } from '../tree.ts';
import type { Part } from '../tree-builder.ts';

const ROUNDED_COPY = /^_ZTS.*(18RoundedRangeKernel|19__pf_kernel_wrapper)I/;
const ABOUT_ROUNDED_COPY =
  "DPC++'s second copy of a parallel_for, for a range that it rounds up to suit a work-group size. -fsycl-range-rounding=disable leaves it out.";

/** Adds the kernels of some code under one node, which is made with the first of them. */
export class KernelList {
  private group: Part | undefined;

  constructor(
    private readonly holder: Part,
    private readonly label: string,
    private readonly about: string,
  ) {}

  add(name: string, span: Span, facts: Partial<NodeFacts> = {}): Part {
    this.group ??= this.holder.add('kernels', this.label, span, { about: this.about });
    this.group.cover(span);
    const about = ROUNDED_COPY.test(name) ? ABOUT_ROUNDED_COPY : undefined;
    return this.group.add('kernel', name, span, { kernel: { symbol: name }, about, ...facts });
  }
}

type DescribedKernel = Pick<
  KernelInfo,
  'symbol' | 'key' | 'location' | 'dimensions' | 'hasWorkGroups' | 'argumentBytes' | 'aspects'
>;

/** For a kernel of syclpad's own. */
export function kernelFacts({
  symbol,
  key,
  location,
  dimensions,
  hasWorkGroups,
  argumentBytes,
  aspects,
}: DescribedKernel): Partial<NodeFacts> {
  const shape = `${dimensions}-D ${hasWorkGroups ? 'work-groups' : 'range'}`;
  const needs = aspects.map((aspect) => `needs ${aspect}`);
  return {
    kernel: { symbol, key, location },
    summary: [shape, `${argumentBytes} bytes of arguments`, ...needs].join(', '),
  };
}
