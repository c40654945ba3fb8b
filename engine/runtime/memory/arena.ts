import { present } from '../../expect.ts';
import { roundUp } from '../../ir/types.ts';
import { PAGE_BYTES, type ProgramMemory, type Span } from '../device.ts';

const GRANULE = 128;
/** Pages cost nothing until they are touched, and large claims keep `malloc`'s pages from splitting the arena. */
const LEAST_CLAIM = 64 << 20;

/** The addresses that devices mirror. First fit from the bottom keeps what is in use close together. */
export class Arena {
  private readonly claimed: Span[] = [];
  /** In order of address, and never adjacent. */
  private readonly gaps: Span[] = [];

  constructor(private readonly memory: ProgramMemory) {}

  /** Gives at least `size` bytes, or undefined when the address space is full. `alignment` is a power of two. */
  allocate(size: number, alignment = GRANULE): Span | undefined {
    const rounded = roundUp(size, GRANULE);
    const found = this.take(rounded, alignment);
    if (found) return found;
    const needed = rounded + alignment;
    return this.claim(Math.max(needed, LEAST_CLAIM)) || this.claim(needed) ? this.take(rounded, alignment) : undefined;
  }

  free(span: Span): void {
    let first = indexAfter(this.gaps, span.address);
    let count = 0;
    let { address, size } = span;
    const next = this.gaps[first];
    const previous = this.gaps[first - 1];
    if (next?.address === endOf(span)) {
      size += next.size;
      count++;
    }
    if (previous && endOf(previous) === address) {
      address = previous.address;
      size += previous.size;
      first--;
      count++;
    }
    this.gaps.splice(first, count, { address, size });
  }

  contains(address: number): boolean {
    return this.claimed.some((span) => covers(span, address));
  }

  private take(size: number, alignment: number): Span | undefined {
    const index = this.gaps.findIndex((gap) => roundUp(gap.address, alignment) + size <= endOf(gap));
    if (index < 0) return undefined;
    const gap = present(this.gaps[index]);
    const address = roundUp(gap.address, alignment);
    const before = { address: gap.address, size: address - gap.address };
    const after = { address: address + size, size: endOf(gap) - address - size };
    this.gaps.splice(index, 1, ...[before, after].filter((rest) => rest.size > 0));
    return { address, size };
  }

  private claim(bytes: number): boolean {
    const pages = Math.ceil(bytes / PAGE_BYTES);
    const address = bytes < 2 ** 32 ? this.memory.claimPages(pages) : undefined;
    if (address === undefined) return false;
    const span = { address, size: pages * PAGE_BYTES };
    this.claimed.push(span);
    this.free(span);
    return true;
  }
}

export function endOf(span: Span): number {
  return span.address + span.size;
}

export function overlaps(first: Span, second: Span): boolean {
  return first.address < endOf(second) && second.address < endOf(first);
}

export function covers(span: Span, address: number): boolean {
  return span.address <= address && address < endOf(span);
}

/** The index of the first of these sorted spans that starts above `address`. */
export function indexAfter(spans: readonly Span[], address: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (present(spans[middle]).address <= address) low = middle + 1;
    else high = middle;
  }
  return low;
}
