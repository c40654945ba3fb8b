import { DiagnosticError } from '../diagnostic.ts';

export type LinkProblem = 'truncated-link' | 'mangled-link' | 'newer-link' | 'oversized-link' | 'not-a-link';

export class LinkError extends DiagnosticError {
  constructor(
    readonly problem: LinkProblem,
    /** In lower case and without a full stop, as a diagnostic is. */
    readonly reason: string,
  ) {
    super([{ severity: 'error', kind: problem, message: reason, locations: [] }]);
  }
}

export function truncatedLink(detail: string): LinkError {
  const advice = 'Copy all of it again, or ask its sender for the zip';
  return new LinkError('truncated-link', `this link is truncated: ${detail}. ${advice}`);
}

export function mangledLink(detail: string): LinkError {
  return new LinkError('mangled-link', `this link is mangled: ${detail}. Ask its sender for it again`);
}

export function newerLink(detail: string): LinkError {
  return new LinkError('newer-link', `this link comes from a newer version of syclpad: ${detail}. Update to open it`);
}

export function oversizedLink(detail: string): LinkError {
  return new LinkError('oversized-link', `this project is too large for a link: ${detail}. A zip can carry it`);
}
