import type { CheckProgress } from '../check/progress.ts';
import type { Diagnostic } from '../diagnostic.ts';
import type { TraceRecord } from '../trace/records.ts';
import type { BackendName, GeneratedCode } from './device.ts';
import type { SnapshotFacts } from './schedule/snapshot.ts';
import type { Selection } from './selection/record.ts';

/** One entry of the report's `launches`. */
export interface LaunchReport {
  readonly kernel: string;
  readonly backend: BackendName;
  readonly device: string;
  readonly simulated: boolean;
  /** The target string of the image that ran. */
  readonly image: string;
  readonly ms: number;
}

/** What a run tells the page or the command line, in order. */
export type RunEvent =
  | { readonly kind: 'output'; readonly stream: 'stdout' | 'stderr'; readonly bytes: Uint8Array }
  | { readonly kind: 'check'; readonly progress: CheckProgress }
  | { readonly kind: 'launch'; readonly launch: LaunchReport }
  | { readonly kind: 'trace'; readonly records: readonly TraceRecord[] }
  | { readonly kind: 'snapshot'; readonly facts: SnapshotFacts; readonly bytes: Uint8Array }
  | { readonly kind: 'selection'; readonly selection: Selection }
  | { readonly kind: 'generated-code'; readonly code: GeneratedCode }
  | { readonly kind: 'diagnostic'; readonly diagnostic: Diagnostic };
