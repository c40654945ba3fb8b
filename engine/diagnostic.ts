import { messageOf } from './expect.ts';

/** A place in one of the user's files. Lines and columns count from 1; columns count bytes, as clang's do. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface DiagnosticNote {
  readonly message: string;
  readonly location?: SourceLocation;
}

/** Something to tell the user, from the build or from a run. The JSON report holds these as they are. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning' | 'note';
  /** A stable name for scripts, such as `recursion`, `compile`, `link` or `trap`. */
  readonly kind: string;
  readonly message: string;
  /** In the user's files only, the main one first. */
  readonly locations: readonly SourceLocation[];
  readonly notes?: readonly DiagnosticNote[];
  /** Present when the checker found it. */
  readonly finding?: Finding;
}

/** What ties a finding to the run. Commands are numbered from 1 as they are submitted, and allocations as they are made. */
export interface Finding {
  /** How many times it happened. */
  readonly count: number;
  /** The commands involved, the earlier first. */
  readonly commands: readonly number[];
  /** Global ids have as many dimensions as their launch, in SYCL's order. */
  readonly workItems: readonly { readonly command: number; readonly globalId: readonly number[] }[];
  readonly allocation?: number;
}

/** A failure that is the user's to read. Any other error that reaches them is a fault in syclpad. */
export class DiagnosticError extends Error {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join(''));
    this.name = 'DiagnosticError';
  }
}

export function errorAt(kind: string, message: string, location?: SourceLocation): DiagnosticError {
  return new DiagnosticError([{ severity: 'error', kind, message, locations: location ? [location] : [] }]);
}

/** What to tell the user about anything that was thrown. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof DiagnosticError) return error.diagnostics;

  const message = `syclpad failed, through no fault of your program: ${messageOf(error)}`;
  const frames = error instanceof Error ? (error.stack?.match(/^\s*at .*/gm) ?? []) : [];
  const notes = frames.slice(0, 3).map((frame) => ({ message: frame.trim() }));
  return [{ severity: 'error', kind: 'internal', message, locations: [], notes }];
}

/** What was thrown, in one phrase with no place or severity, for a field or a notice. */
export function reasonOf(error: unknown): string {
  return error instanceof DiagnosticError
    ? error.diagnostics.map(({ message }) => message).join('; ')
    : messageOf(error);
}

/** Lines in clang's style, each ending in a newline. */
export function formatDiagnostic({ severity, message, locations, notes = [] }: Diagnostic): string {
  const lines = [formatLine(severity, message, locations[0])];
  for (const note of notes) lines.push(formatLine('note', note.message, note.location));
  return lines.join('');
}

function formatLine(severity: string, message: string, location: SourceLocation | undefined): string {
  const place = location ? `${location.file}:${location.line}:${location.column}` : 'syclpad';
  return `${place}: ${severity}: ${message}\n`;
}
