/** Judges what a program printed against what an exercise expects. */
import type { Project } from '../project/project.ts';
import type { RunEvent } from '../runtime/events.ts';

interface DifferenceLine {
  /** `missing` is expected and was not printed; `extra` is the reverse. */
  readonly kind: 'same' | 'missing' | 'extra';
  /** From 1: in the expected output if the line is missing, and otherwise in the program's. */
  readonly number: number;
  readonly text: string;
}

export interface Judgement {
  readonly passes: boolean;
  /** One sentence, without its full stop. */
  readonly summary: string;
  /** The first differences, each with a little context. */
  readonly difference: readonly DifferenceLine[];
  /** More differences follow. */
  readonly isCut: boolean;
}

/** How a run ended. */
interface Ending {
  readonly ending: string;
  readonly exitCode: number;
}

const CONTEXT_LINES = 2;
const SHOWN_LINES = 40;
const CONTEXT_COLUMNS = 40;
const SHOWN_COLUMNS = 200;
/** Output that goes on this far past the expected text has failed, and need not be kept. */
const SPARE_CHARACTERS = 1 << 20;

export function examinerOf({ expectedOutput }: Project): Examiner | undefined {
  return expectedOutput === '' ? undefined : new Examiner(expectedOutput);
}

/** Gathers a run's standard output, in bounded memory. */
export class Examiner {
  private readonly decoder = new TextDecoder();
  private output = '';
  private overflowed = false;
  private hasFinding = false;

  constructor(private readonly expected: string) {}

  observe(event: RunEvent): void {
    if (event.kind === 'diagnostic' && event.diagnostic.finding)
      this.hasFinding ||= event.diagnostic.severity === 'error';
    if (event.kind !== 'output' || event.stream !== 'stdout') return;
    if (this.output.length > 2 * this.expected.length + SPARE_CHARACTERS) this.overflowed = true;
    else this.output += this.decoder.decode(event.bytes, { stream: true });
  }

  /** To pass, the program must also run to its end, and the checker, if it ran, must have found no error. */
  judge({ ending, exitCode }: Ending): Judgement {
    const lines = compare(linesOf(this.expected), linesOf(this.output + this.decoder.decode()));
    const first = lines.find(({ kind }) => kind !== 'same');
    const but = (flaw: string): string => `the output is as expected, but ${flaw}`;
    let failure: string | undefined;
    if (first) failure = `the output differs from what is expected, first at line ${first.number}`;
    else if (this.overflowed) failure = 'the program printed far more than is expected';
    else if (ending !== 'exited') failure = but(`the program did not run to its end (status ${exitCode})`);
    else if (this.hasFinding) failure = but('the checker found a fault');

    const near = lines.filter((_, index) =>
      lines.slice(Math.max(index - CONTEXT_LINES, 0), index + CONTEXT_LINES + 1).some(({ kind }) => kind !== 'same'),
    );
    return {
      passes: failure === undefined,
      summary: failure ?? 'the output is as expected',
      difference: near.slice(0, SHOWN_LINES).map((line) => shortened(line, near)),
      isCut: near.length > SHOWN_LINES,
    };
  }
}

/** Line endings, spaces at the end of a line and blank lines at the end do not count. */
function linesOf(text: string): string[] {
  const whole = text.replace(/^\uFEFF/, '').trimEnd();
  return whole === '' ? [] : whole.split(/\r\n?|\n/).map((line) => line.trimEnd());
}

/** A long line is shown from just before the column at which it parts from its counterpart. */
function shortened(line: DifferenceLine, all: readonly DifferenceLine[]): DifferenceLine {
  const { kind, number, text } = line;
  if (text.length <= SHOWN_COLUMNS) return line;
  const opposite = kind === 'same' ? [] : all.filter((other) => other.kind !== 'same' && other.kind !== kind);
  const counterpart = (opposite.find((other) => other.number === number) ?? opposite[0])?.text ?? '';
  let column = 0;
  while (column < text.length && text[column] === counterpart[column]) column++;
  const start = Math.max(column - CONTEXT_COLUMNS, 0);
  const end = start + SHOWN_COLUMNS;
  return { kind, number, text: `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}` };
}

/** Stops once it has more differences than anyone will read. */
function compare(expected: readonly string[], actual: readonly string[]): DifferenceLine[] {
  const lines: DifferenceLine[] = [];
  let [want, have] = [0, 0];
  for (let differing = 0; (want < expected.length || have < actual.length) && differing <= SHOWN_LINES;) {
    const [missing, extra] = distanceToAgreement(expected, want, actual, have);
    for (const text of expected.slice(want, want + missing)) lines.push({ kind: 'missing', number: ++want, text });
    for (const text of actual.slice(have, have + extra)) lines.push({ kind: 'extra', number: ++have, text });
    differing += missing + extra;
    const text = actual[have];
    if (text === undefined || text !== expected[want]) continue;
    lines.push({ kind: 'same', number: ++have, text });
    want++;
  }
  return lines;
}

/** How many lines each side must skip for the two to agree again. Failing that, one line of each. */
function distanceToAgreement(
  expected: readonly string[],
  want: number,
  actual: readonly string[],
  have: number,
): [missing: number, extra: number] {
  for (let distance = 0; distance <= SHOWN_LINES; distance++) {
    for (let missing = 0; missing <= distance; missing++) {
      const line = expected[want + missing];
      if (line !== undefined && line === actual[have + distance - missing]) return [missing, distance - missing];
    }
  }
  return [Math.min(expected.length - want, 1), Math.min(actual.length - have, 1)];
}
