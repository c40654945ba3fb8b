/** A checked run in a sentence, for the page and the command line. */
import type { Diagnostic } from '../diagnostic.ts';
import type { CheckProgress } from './progress.ts';
import { counted } from './wording.ts';

export function describeProgress({ launches, workItems, fraction }: CheckProgress): string {
  const done = `${counted(workItems, 'work-item')} so far`;
  return fraction === undefined ? done : `kernel ${launches + 1} is ${Math.floor(100 * fraction)}% done, ${done}`;
}

export function describeCoverage({ launches, workItems }: CheckProgress): string {
  return `${counted(workItems, 'work-item')} in ${counted(launches, 'launch')}, on the CPU`;
}

/** `isWhole`: the program ran to its end. */
export function describeVerdict(findings: readonly Diagnostic[], isWhole: boolean): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const parts = [
    ...(errors > 0 ? [counted(errors, 'error')] : []),
    ...(findings.length > errors ? [counted(findings.length - errors, 'warning')] : []),
  ];
  return `found ${parts.join(' and ') || 'nothing wrong'}${isWhole ? '' : ' before the run was cut short'}`;
}
