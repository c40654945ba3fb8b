import { DiagnosticError } from '../../diagnostic.ts';
import { bulkOperationOf } from '../../ir/analysis/accesses.ts';
import type { KernelProgram } from '../../ir/kernel.ts';
import { instructionsOf, operand } from '../../ir/rewrite.ts';
import { defectError } from './defect-note.ts';

/** Throws what the old SPIR-V translator did, for optimised code that moves a number of bytes not known until it runs. */
export function refuseRunTimeMemmove({ module, kernels }: KernelProgram): void {
  const moves = module.functions.flatMap((fn) =>
    [...instructionsOf(fn)]
      .filter((each) => bulkOperationOf(each) === 'memmove' && operand(each, 2).kind !== 'constant')
      .map(({ location }) => ({ location, kernel: kernels.find(({ symbol }) => symbol === fn.name) })),
  );
  if (moves.length === 0) return;
  // A move that the optimiser has merged from two lines has neither.
  const location = moves.find((move) => move.location)?.location ?? moves[0]?.kernel?.location;
  const error = defectError(
    'memmove-length',
    'LLVM ERROR: llvm.memmove of non-constant length not supported',
    'llvm-spirv command failed; std::copy, std::move and std::copy_backward become memmove too',
  );
  throw new DiagnosticError([{ ...error, locations: location ? [location] : [] }]);
}
