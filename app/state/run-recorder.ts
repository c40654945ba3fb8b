import { formatDiagnostic, type Diagnostic } from '../../engine/diagnostic.ts';
import type { GeneratedCode } from '../../engine/runtime/device.ts';
import type { RunEvent } from '../../engine/runtime/events.ts';
import type { Selection } from '../../engine/runtime/selection/record.ts';
import { TraceBuilder } from '../../engine/trace/trace-builder.ts';
import { LaunchTotals } from '../output/launch-totals.ts';
import { TranscriptBuffer, type Voice } from '../output/transcript.ts';
import { variableFinder } from '../run/variable-names.ts';
import { useProblems } from './problems.ts';
import { useRun, type Progress, type RunState } from './run.ts';

const PUBLISH_EVERY_MS = 60;
/** Each new trace is laid out afresh. */
const PUBLISH_TRACE_EVERY_MS = 500;
const MAX_DIAGNOSTICS = 200;

/** Gathers the events of one run, which may come by the million, and hands them to the page at a steady pace. */
export class RunRecorder {
  private readonly transcript = new TranscriptBuffer();
  private readonly decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  private readonly launches = new LaunchTotals();
  private selections: readonly Selection[] = [];
  private generated: readonly GeneratedCode[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly trace = new TraceBuilder(variableFinder());
  private traceTimer: ReturnType<typeof setTimeout> | undefined;
  private check: RunState['check'];
  private closed = false;

  record(event: RunEvent): void {
    if (this.closed) return;
    switch (event.kind) {
      case 'output':
        this.transcript.append(event.stream, this.decoders[event.stream].decode(event.bytes, { stream: true }));
        break;
      case 'launch':
        this.launches.add(event.launch);
        break;
      case 'trace':
        this.trace.add(event.records);
        this.traceTimer ??= setTimeout(() => this.publishTrace(), PUBLISH_TRACE_EVERY_MS);
        break;
      case 'check':
        this.check = event.progress;
        break;
      case 'selection':
        this.selections = [...this.selections, event.selection];
        break;
      case 'generated-code': {
        const { kernel, language } = event.code;
        const others = this.generated.filter((code) => code.kernel !== kernel || code.language !== language);
        this.generated = [...others, event.code];
        break;
      }
      case 'diagnostic':
        this.addDiagnostic(event.diagnostic);
        break;
    }
    this.publishSoon();
  }

  /** Adds whole lines that are not the program's. */
  say(voice: Voice, text: string): void {
    if (this.closed) return;
    this.transcript.appendLines(voice, text);
    this.publishSoon();
  }

  /** Shows everything, with how it ended. Whatever comes later is stale, and is dropped. */
  close(progress: Progress): void {
    if (this.closed) return;
    this.closed = true;
    clearTimeout(this.timer);
    if (this.traceTimer !== undefined) this.publishTrace();
    for (const stream of ['stdout', 'stderr'] as const) this.transcript.append(stream, this.decoders[stream].decode());
    useRun.setState({ progress, transcript: this.transcript.all(), ...this.findings() });
  }

  private addDiagnostic(diagnostic: Diagnostic): void {
    this.transcript.appendLines('syclpad', formatDiagnostic(diagnostic));
    // That the machine is simulated is no problem, and has a banner.
    if (diagnostic.kind === 'machine') return;
    const { diagnostics } = useProblems.getState();
    if (diagnostics.length < MAX_DIAGNOSTICS) useProblems.setState({ diagnostics: [...diagnostics, diagnostic] });
  }

  private publishSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      useRun.setState({ transcript: this.transcript.recent(), ...this.findings() });
    }, PUBLISH_EVERY_MS);
  }

  private publishTrace(): void {
    clearTimeout(this.traceTimer);
    this.traceTimer = undefined;
    useRun.setState({ trace: this.trace.build() });
  }

  private findings(): Pick<RunState, 'launches' | 'selections' | 'generated' | 'check'> {
    return {
      launches: this.launches.list(),
      selections: this.selections,
      generated: this.generated,
      check: this.check,
    };
  }
}
