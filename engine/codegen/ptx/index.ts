/** Kernel IR to PTX, launched as `native/abi.ts` and `work-item.ts` describe. */
import type { Module } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { makeReducible } from '../../ir/passes/make-reducible.ts';
import { unrollLoops } from '../../ir/passes/unroll-loops.ts';
import type { Listing } from '../listing.ts';
import { prepareNativeProgram } from '../native/prepare.ts';
import { FunctionWriter, SHARED_ARRAY } from './function.ts';
import { WARP_SIZE } from './work-item.ts';

/** The oldest PTX that knows each architecture, so that the oldest drivers load it. Shuffles need 6.0. */
const PTX_VERSIONS: readonly (readonly [sm: number, version: string])[] = [
  [121, '8.8'],
  [120, '8.7'],
  [110, '9.0'],
  [103, '8.8'],
  [100, '8.6'],
  [90, '8.0'],
  [89, '7.8'],
  [87, '7.4'],
  [86, '7.1'],
  [80, '7.0'],
  [75, '6.3'],
  [72, '6.1'],
];

/** `architecture` is such as `sm_80`. */
export function generatePtx(module: Module, kernels: readonly KernelInfo[], architecture: string): Listing {
  const sm = Number(/\d+/.exec(architecture)?.[0]);
  const program = prepareNativeProgram(module, kernels, {
    needsRounds: ({ usesSubGroups, subGroupSize }) => usesSubGroups && subGroupSize > WARP_SIZE,
    refine: unrollLoops,
    legalization: {
      widenNarrowIntegers: true,
      nativeAtomicAdd: sm >= 60 ? [32, 64] : [32],
      expandFloatAtomics: true,
      hasReciprocalRoot: true,
    },
  });
  // ptxas does not bring a warp together again after a cycle with two entries, and still gives it one loop counter.
  for (const { fn } of [...program.library, ...program.kernels]) makeReducible(fn);
  const names = new Map(program.library.map(({ fn }, index) => [fn.name, `f${index}_${fn.name.replace(/\W/g, '_')}`]));
  const header = [
    `.version ${PTX_VERSIONS.find(([first]) => sm >= first)?.[1] ?? '6.0'}`,
    `.target ${architecture}`,
    '.address_size 64',
    '',
    `.extern .shared .align 128 .b8 ${SHARED_ARRAY}[];`,
    '',
  ];
  return [
    ...header.map((text) => ({ text })),
    ...program.library.flatMap((resolved) => new FunctionWriter(resolved, names).write()),
    ...program.kernels.flatMap((resolved) => new FunctionWriter(resolved, names, resolved.info).write()),
  ];
}
