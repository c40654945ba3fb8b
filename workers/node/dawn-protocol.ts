/** The messages between `dawn-source.ts` and the process that it starts, `dawn.child.ts`. */
import type { DeviceDescription, DeviceOperation, DeviceOutcome } from '../../engine/runtime/device.ts';

/** The child's first message. */
export type DawnGreeting =
  { readonly description: DeviceDescription } | { readonly unavailable: string; readonly lacks: 'package' | 'adapter' };

/** Every `host` is bytes, except that a read keeps its span, for its size. */
export type DawnRequest =
  { readonly kind: 'execute'; readonly operations: DeviceOperation[] } | { readonly kind: 'reset' };

/** The answer to `execute`. */
export interface DawnReply {
  readonly outcome: DeviceOutcome;
  /** What each read gave, in order. */
  readonly reads: readonly Uint8Array[];
}
