import type { Diagnostic, SourceLocation } from '../diagnostic.ts';

/** A warning, since the run can go on, and many programs get away with an early return on their usual device. */
export function divergentBarrier(location: SourceLocation | undefined): Diagnostic {
  return {
    severity: 'warning',
    kind: 'barrier-divergence',
    message:
      'divergent barrier: only part of a work-group reached this barrier or group call, ' +
      'so the results cannot be trusted, and another device may hang',
    locations: location ? [location] : [],
    notes: [{ message: 'every work-item of a group must make the same calls; the checker names those that do not' }],
  };
}
