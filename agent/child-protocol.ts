/** Between the agent and the processes that hold drivers, which may crash or hang. */
import type { AgentDevice, Message, Request } from '../engine/agent/protocol.ts';
import type { Backend } from './drivers/find.ts';

export type ChildRequest =
  | { readonly kind: 'list'; readonly backend: Backend }
  /** Answered with an encoded `Answer`. `ordinal` counts within the backend. */
  | {
      readonly kind: 'execute';
      readonly backend: Backend;
      readonly ordinal: number;
      readonly request: Message<Request>;
    };

export interface Listing {
  readonly devices: readonly AgentDevice[];
  readonly summary: string;
}

/** What the watchdog writes to standard error before it ends its process. */
export const OVER_MEMORY = 'syclpad: over the memory limit';
