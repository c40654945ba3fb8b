import { encodeText } from '../../formats/bytes.ts';
import { DEFECTS, type Defect } from '../../releases.ts';
import type { RunEvent } from '../events.ts';
import type { Environment } from '../selection.ts';
import type { Selection } from './record.ts';
import { traceLines, tracePrefix } from './trace.ts';

/** A program may construct a queue in a loop, and hold thousands of kernels. */
export const MOST_REPEATS = 10;
export const MOST_SELECTIONS = 500;

/** Tells of selections, up to a limit, and names each defect that has changed one. */
export class Journal {
  private readonly repeats = new WeakMap<Selection, number>();
  private readonly blamed = new Set<Defect>();
  private readonly prefix: string | undefined;
  private told = 0;
  private hasOmitted = false;

  constructor(
    environment: Environment,
    private readonly emit: (event: RunEvent) => void,
  ) {
    this.prefix = tracePrefix(environment);
  }

  /** A repeat is the same object again. */
  record(selection: Selection): void {
    const repeats = this.repeats.get(selection) ?? 0;
    this.repeats.set(selection, repeats + 1);
    if (repeats < MOST_REPEATS && this.told++ < MOST_SELECTIONS) this.tell(selection);
    else if (!this.hasOmitted) {
      this.hasOmitted = true;
      this.tell({ about: 'omitted' });
    }
    if (selection.about !== 'omitted' && selection.defect) this.blame(selection.defect);
  }

  private tell(selection: Selection): void {
    const { prefix } = this;
    this.emit({ kind: 'selection', selection });
    if (prefix === undefined) return;
    const text = traceLines(selection).map((line) => `${prefix} ${line}\n`);
    this.emit({ kind: 'output', stream: 'stderr', bytes: encodeText(text.join('')) });
  }

  private blame(defect: Defect): void {
    if (this.blamed.has(defect)) return;
    this.blamed.add(defect);
    const { thread, summary } = DEFECTS[defect];
    const message = `this run meets the modelled defect '${defect}' (intel/llvm#${thread}). ${summary} Turn it off with --fix ${defect}`;
    this.emit({ kind: 'diagnostic', diagnostic: { severity: 'note', kind: 'defect', message, locations: [] } });
  }
}
