import type { RunEvent } from '../../engine/runtime/events.ts';
import { TraceBuilder } from '../../engine/trace/trace-builder.ts';

export function traceOf(events: readonly RunEvent[]) {
  const builder = new TraceBuilder();
  for (const event of events) if (event.kind === 'trace') builder.add(event.records);
  return builder.build();
}
