/** wasm/libcheck, which a checked program holds and exports, and what it asks of the engine. */
import { present } from '../expect.ts';
import { LIBRARY_PREFIX } from './abi.ts';

export const Space = { open: 0, deviceUsm: 1, visibleUsm: 2, buffer: 3, local: 4 } as const;

/** Regions are addresses of the library's own, and truth values are 0 or 1. The C++ says what each does. */
export interface CheckLibrary {
  add_region(start: number, size: number, blockSize: number, space: number, id: number): number;
  free_region(region: number): void;
  id_at(address: number): number;
  define(region: number, offset: number, bytes: number, isDefined: number): void;
  take_written(region: number): number;
  enter(first: number, safe: number): void;
  begin_launch(items: number, groupSize: number, stride: number, subGroupSize: number): void;
  end_launch(): number;
  copy(to: number, target: number, from: number, source: number, bytes: number, site: number): number;
  fill(to: number, target: number, bytes: number, site: number, pattern: number, period: number): number;
  host_free(region: number): void;
  calling_site(): number;
  forget_clear_memory(): void;
  clear_reports(): void;
}

export function libraryIn(exports: WebAssembly.Exports): CheckLibrary {
  const own = Object.entries(exports).filter(([name]) => name.startsWith(LIBRARY_PREFIX));
  return Object.fromEntries(
    own.map(([name, call]) => [name.slice(LIBRARY_PREFIX.length), call]),
  ) as unknown as CheckLibrary;
}

/** The wasm import module `check`. wasm/libcheck/check.hpp declares it in C++. */
export interface CheckImports {
  found(report: number): void;
  find_span(stamp: number, span: number): void;
  conflicted(stamp: number): void;
  site_at(file: number, line: number, column: number): number;
  host_access(address: number, bytes: number, use: number, site: number, clear: number): number;
  note_accessor(command: number, first: number, discardedBytes: number, returnsHome: number): void;
  note_local_accessor(command: number, offset: number, bytes: number, elementBytes: number): void;
  out_of_memory(bytes: number): never;
}

const PROBLEMS = [
  'outside-region',
  'outside-index',
  'outside-variable',
  'invalid-pointer',
  'race',
  'divergence',
  'undefined-read',
  'freed',
  'unordered',
  'device-memory',
  'host-memory',
  'lane',
] as const;

export type Problem = (typeof PROBLEMS)[number];

const REPORT_FIELDS = [
  ...(['site', 'otherSite', 'region', 'count', 'use', 'otherUse', 'otherStamp', 'usedAt'] as const),
  ...(['offset', 'extent', 'dimension', 'group', 'item', 'otherGroup', 'otherItem'] as const),
];

export type Report = Readonly<Record<(typeof REPORT_FIELDS)[number], number>> & { readonly problem: Problem };

export function readReport(memory: WebAssembly.Memory, address: number): Report {
  const [code = 0, ...values] = new Float64Array(memory.buffer, address, 1 + REPORT_FIELDS.length);
  const fields = Object.fromEntries(REPORT_FIELDS.map((name, index) => [name, values[index]]));
  return { ...fields, problem: present(PROBLEMS[code]) } as Report;
}
