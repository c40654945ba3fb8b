/** What code may use and do at some point of a kernel. These rules are what makes every kernel well-defined. */
import type { Code, Part } from './code.ts';
import type { Random } from './random.ts';
import type { Scalar, Struct, Type } from './types.ts';

/** How far a value, or the path taken, may differ between the work-items of a group. */
export const Spread = { none: 0, bySubGroup: 1, byItem: 2 } as const;
export type Spread = (typeof Spread)[keyof typeof Spread];

export interface Variable {
  readonly name: string;
  readonly type: Type;
  /**
   * `local` and `global` are arrays, of which each work-item owns one element. Nobody writes an `input`, which is an
   * array too, or what is `fixed`: ids, captures, constant tables and loop counters.
   */
  readonly space: 'private' | 'local' | 'global' | 'input' | 'fixed';
  readonly spread: Spread;
}

/** It always points at something that the work-item owns or, if it only reads, that nobody writes. */
export interface Pointer {
  readonly name: string;
  readonly type: Type;
  readonly writes: boolean;
  /** For an array of pointers. */
  readonly length?: number;
}

export interface Helper {
  readonly name: string;
  readonly result: Type;
  readonly values: readonly Variable[];
  readonly pointers: readonly Pointer[];
}

/** Memory that work-items update together, only ever in one way, so that their order does not matter. */
export interface Counter {
  readonly name: string;
  readonly type: Scalar;
  readonly space: 'local' | 'global';
  readonly update: string;
}

export type Declaration = { readonly name: string } & (
  | { readonly kind: 'definition'; readonly code: Code }
  | { readonly kind: 'global'; readonly type: Type; readonly count: number; readonly isZeroed?: boolean }
  | { readonly kind: 'capture'; readonly type: Type }
  // A variable with a home starts with its value from that global array, and ends by storing it there.
  | { readonly kind: 'local'; readonly type: Type; readonly count: number; readonly home?: string }
  | { readonly kind: 'private'; readonly type: string; readonly initial: Part; readonly home?: string }
);

export interface Launch {
  readonly global: readonly number[];
  /** None for a kernel over a plain range. */
  readonly local?: readonly number[];
  /** None for a kernel that does not use sub-groups. */
  readonly subGroupSize?: number;
}

export interface Scope {
  readonly random: Random;
  readonly newName: (prefix: string) => string;
  /** Those of the function that is being written. */
  readonly declarations: Declaration[];
  /** None in a helper. */
  readonly launch?: Launch;
  readonly scalars: readonly Scalar[];
  readonly structs: readonly Struct[];
  readonly variables: readonly Variable[];
  readonly pointers: readonly Pointer[];
  readonly helpers: readonly Helper[];
  readonly counters: readonly Counter[];
  /** The most that an expression's value may differ. */
  readonly spread: Spread;
  /** How work-items may differ in getting here. */
  readonly control: Spread;
  /** Statements that jump out, each with the `control` at which it leaves no barrier short of a work-item. */
  readonly exits: readonly { readonly jump: string; readonly control: Spread }[];
  /** Between two barriers of this group, its members read each other's elements, and none writes its own. */
  readonly sharing?: 'group' | 'sub_group';
  /** How many more levels expressions and statements may nest. */
  readonly depth: number;
  readonly nesting: number;
}

export const product = (sizes: readonly number[]) => sizes.reduce((total, size) => total * size, 1);

export const deeper = (scope: Scope): Scope => ({ ...scope, depth: scope.depth - 1 });
export const shallow = (scope: Scope): Scope => ({ ...scope, depth: Math.min(scope.depth - 1, 0) });

/** Declared at the top of the function, so that no jump passes its initialiser. */
export function newTemporary({ newName, declarations }: Scope, type: Type, prefix = 't') {
  const name = newName(prefix);
  declarations.push({ kind: 'private', name, type: type.name, initial: '{}' });
  return name;
}
