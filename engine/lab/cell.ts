/** One run of the order lab: a program, on one device. */
import { formatDiagnostic, type Diagnostic } from '../diagnostic.ts';
import type { RunEvent } from '../runtime/events.ts';
import { chosenOf, type Selection } from '../runtime/selection/record.ts';

export interface RunEnd {
  readonly exitCode: number;
}

export interface Cell {
  /** `strayed`: the program ended well, on another device than the one that was asked for. */
  readonly verdict: 'passed' | 'strayed' | 'failed';
  readonly exitCode: number;
  /** The line that says most about a failure. */
  readonly failure?: string;
  /** The images that devices were given, as in `nvptx64:sm_80`. */
  readonly images: readonly string[];
  /** The devices that were given them, other than the one that was asked for. */
  readonly strayDevices: readonly string[];
  readonly selections: readonly Selection[];
  /** The start of what the program printed on its standard output. */
  readonly stdout: string;
  /** The same of its standard error, with syclpad's messages. */
  readonly stderr: string;
}

const KEPT_CHARACTERS = 8000;

export class CellRecorder {
  private readonly decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  private readonly text = { stdout: '', stderr: '' };
  private readonly selections: Selection[] = [];
  private error?: Diagnostic;

  /** `tag` names the device that the run asks for. */
  constructor(private readonly tag: string) {}

  record(event: RunEvent): void {
    if (event.kind === 'selection') this.selections.push(event.selection);
    if (event.kind === 'output') {
      this.append(event.stream, this.decoders[event.stream].decode(event.bytes, { stream: true }));
    }
    // That the machine is simulated is said once, above the matrix.
    if (event.kind !== 'diagnostic' || event.diagnostic.kind === 'machine') return;
    this.append('stderr', formatDiagnostic(event.diagnostic));
    if (event.diagnostic.severity === 'error') this.error ??= event.diagnostic;
  }

  /** A program that catches the runtime's exception and exits with 0 has failed all the same. */
  finish({ exitCode }: RunEnd): Cell {
    const { selections, tag } = this;
    const choices = selections.filter((selection) => selection.about === 'image');
    const refusal = selections.flatMap((selection) => ('failure' in selection ? (selection.failure ?? []) : []))[0];
    const foundNone =
      choices.length === 0 && selections.some((call) => call.about === 'device' && !chosenOf(call.candidates));
    const cause =
      refusal ??
      (foundNone ? "The program's selector does not take this device" : undefined) ??
      (exitCode === 0 ? undefined : (this.error?.message ?? `Exited with status ${exitCode}`));
    const strayDevices = [...new Set(choices.map(({ device }) => device.tag))].filter((other) => other !== tag);
    const success = strayDevices.length > 0 ? 'strayed' : 'passed';
    return {
      verdict: cause === undefined ? success : 'failed',
      exitCode,
      failure: cause === undefined ? undefined : headline(cause),
      images: [...new Set(choices.flatMap(({ offers }) => chosenOf(offers)?.label ?? []))],
      strayDevices,
      selections,
      ...this.text,
    };
  }

  private append(stream: 'stdout' | 'stderr', more: string): void {
    const kept = this.text[stream];
    if (kept.length > KEPT_CHARACTERS) return;
    const all = kept + more;
    this.text[stream] = all.length > KEPT_CHARACTERS ? `${all.slice(0, KEPT_CHARACTERS)}\n(the rest is not kept)` : all;
  }
}

/** A build log starts with a formality, and ends with its error code. */
function headline(message: string): string {
  const [first = '', ...rest] = message.split('\n');
  const [, error, ...details] = rest;
  if (!first.startsWith('The program was built for') || error === undefined) return first;
  return `${error.replace(/^.*error: /, '')}; ${details.at(-1) ?? ''}`;
}
