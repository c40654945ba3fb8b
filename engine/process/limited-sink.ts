import { formatDiagnostic, type Diagnostic } from '../diagnostic.ts';
import type { RunEvent } from '../runtime/events.ts';
import { fatalAt } from '../runtime/fatal.ts';
import { RUN_LIMITS } from '../runtime/limits.ts';
import { mebibytes } from '../sizes.ts';
import type { EventSink } from './channels/event-stream.ts';

const NO_MORE_WARNINGS: Diagnostic = {
  severity: 'note',
  kind: 'limit',
  message: `there are more than ${RUN_LIMITS.warnings} warnings, and the rest are not shown`,
  locations: [],
};

/** Keeps a program in an endless loop from flooding its reader. What it throws ends the program at the call to blame. */
export class LimitedSink implements EventSink {
  private printedBytes = 0;
  private failedAllocations = 0;
  private warnings = 0;
  private readonly told = new Set<string>();

  constructor(
    private readonly sink: EventSink,
    private readonly outputBytes: number = RUN_LIMITS.outputBytes,
  ) {}

  emit(event: RunEvent): void {
    if (event.kind === 'output') this.print(event);
    else if (event.kind !== 'diagnostic' || event.diagnostic.finding) this.sink.emit(event);
    else this.tell(event.diagnostic);
  }

  flush(): void {
    this.sink.flush();
  }

  private print(event: RunEvent & { kind: 'output' }): void {
    const room = this.outputBytes - this.printedBytes;
    this.printedBytes += Math.min(event.bytes.length, room);
    if (event.bytes.length <= room) {
      this.sink.emit(event);
      return;
    }
    this.sink.emit({ ...event, bytes: event.bytes.subarray(0, room) });
    const advice = 'look for a loop that never ends, or write to a file';
    throw fatalAt('limit', `the program was stopped at its output limit of ${mebibytes(this.outputBytes)}: ${advice}`);
  }

  private tell(diagnostic: Diagnostic): void {
    const isError = diagnostic.severity === 'error';
    if (!isError && diagnostic.kind === 'out-of-memory' && ++this.failedAllocations > RUN_LIMITS.failedAllocations) {
      const count = RUN_LIMITS.failedAllocations.toLocaleString('en');
      throw fatalAt(
        'out-of-memory',
        `the program was stopped: it is out of memory, and ${count} allocations have failed`,
      );
    }
    const text = formatDiagnostic(diagnostic);
    if (this.told.has(text) || (!isError && this.warnings > RUN_LIMITS.warnings)) return;
    this.told.add(text);
    const isTooMany = !isError && ++this.warnings > RUN_LIMITS.warnings;
    this.sink.emit({ kind: 'diagnostic', diagnostic: isTooMany ? NO_MORE_WARNINGS : diagnostic });
  }
}
