import type { Diagnostic } from '../diagnostic.ts';
import type { BackendName, GeneratedCode } from './device.ts';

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
  | { readonly kind: 'launch'; readonly launch: LaunchReport }
  | { readonly kind: 'generated-code'; readonly code: GeneratedCode }
  | { readonly kind: 'diagnostic'; readonly diagnostic: Diagnostic };
