import type { Diagnostic, DiagnosticNote } from '../../diagnostic.ts';
import { lookalikeAdvice } from '../../source/typography.ts';

/** Collects what there is to say about a command line. */
export class Messages {
  readonly diagnostics: Diagnostic[] = [];
  private readonly said = new Set<string>();

  constructor(private readonly kind: 'command-line' | 'input') {}

  get hasErrors(): boolean {
    return this.diagnostics.some(({ severity }) => severity === 'error');
  }

  add(severity: Diagnostic['severity'], message: string, ...notes: DiagnosticNote[]): void {
    if (this.said.has(message)) return;
    this.said.add(message);
    this.diagnostics.push({ severity, kind: this.kind, message, locations: [], ...(notes.length > 0 && { notes }) });
  }
}

/** The end of a message about a word that pasting has spoilt, or nothing. */
export function whyOdd(word: string): string {
  if (word.endsWith('\r')) return '; it ends in a carriage return, so save the script with Unix line ends';
  if (word.startsWith(' ')) return "; it starts with a space, as after a '\\' that is not at the end of its line";
  const advice = Array.from(word, lookalikeAdvice).find(Boolean);
  return advice === undefined ? '' : `; ${advice}`;
}

const MOST_EDITS = 3;

/** The end of a message that offers the closest candidate, or nothing when none is close. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const [closest] = [...candidates]
    .filter((candidate) => Math.abs(candidate.length - typed.length) <= MOST_EDITS)
    .map((candidate) => ({ candidate, distance: editDistance(typed, candidate) }))
    .filter(({ distance }) => distance <= Math.min(MOST_EDITS, typed.length / 4))
    .sort((a, b) => a.distance - b.distance);
  return closest ? `; did you mean '${closest.candidate}'?` : '';
}

/** Insertions, deletions, replacements and swaps of neighbours each count as one. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [];
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Infinity;
  for (let i = 0; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const replaced = at(i - 1, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Infinity;
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, replaced, swapped));
    }
    if (Math.min(...row) > MOST_EDITS) return Infinity;
  }
  return at(a.length, b.length);
}
