import { LIBRARY_PREFIX, MOST_SITES } from '../../check/abi.ts';
import type { SourceLocation } from '../../diagnostic.ts';
import type { Builder } from '../../ir/builder.ts';
import type { Value } from '../../ir/ir.ts';
import { i32 } from '../../ir/values.ts';

/** A function of wasm/probes, which is inlined into the kernel. */
export function probe(name: string): string {
  return `__syclpad_probe_${name}`;
}

/** A function of wasm/libcheck, which the kernel imports from the program. */
export function library(name: string): string {
  return LIBRARY_PREFIX + name;
}

export function callForEffect(builder: Builder, callee: string, ...operands: (Value | number)[]): void {
  builder.effect({ op: 'call', callee }, valuesOf(operands));
}

export function valuesOf(operands: readonly (Value | number)[]): Value[] {
  return operands.map((each) => (typeof each === 'number' ? i32(each) : each));
}

/** Numbers the places of one module's probes. */
export class Sites {
  readonly locations: SourceLocation[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(location: SourceLocation | undefined): number {
    if (!location) return 0;
    const key = `${location.line}:${location.column}:${location.file}`;
    if (!this.numbers.has(key) && this.locations.length < MOST_SITES)
      this.numbers.set(key, this.locations.push(location));
    return this.numbers.get(key) ?? 0;
  }
}
