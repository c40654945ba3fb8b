/** Clocks, and waiting. A program has one thread that never yields, so its processor time is the time since it began. */
import { wasi } from '@bjorn3/browser_wasi_shim';
import type { GuestMemory } from './guest-memory.ts';
import { SystemError, type SystemCall } from './system-error.ts';

const NANOSECONDS_PER_MS = 1e6;
/** What a browser gives an isolated page. */
const RESOLUTION = 5000n;
const Subscription = { userData: 0, type: 8, subject: 16, timeout: 24, flags: 40, bytes: 48 } as const;
const Event = { userData: 0, error: 8, type: 10, bytes: 32 } as const;

function nanoseconds(ms: number): bigint {
  return BigInt(Math.round(ms * NANOSECONDS_PER_MS));
}

/** In nanoseconds since 1970. */
export function realTime(): bigint {
  return BigInt(Math.round(performance.timeOrigin)) * BigInt(NANOSECONDS_PER_MS) + nanoseconds(performance.now());
}

interface Awaited {
  readonly subscription: DataView;
  /** By `performance.now`. */
  readonly readyAt: number;
  readonly error: number;
}

export function timeCalls(
  memory: GuestMemory,
  requireOpen: (fd: number) => void,
  sleep: (ms: number) => void,
): Record<string, SystemCall> {
  const started = performance.now();

  function now(clock: number): bigint {
    if (clock === wasi.CLOCKID_REALTIME) return realTime();
    if (clock > wasi.CLOCKID_THREAD_CPUTIME_ID) throw new SystemError(wasi.ERRNO_INVAL);
    return nanoseconds(performance.now() - (clock === wasi.CLOCKID_MONOTONIC ? 0 : started));
  }

  /** A file is always ready. So is a stream, although a read from it may then block. */
  function readyAt(subscription: DataView): number {
    const subject = subscription.getUint32(Subscription.subject, true);
    if (subscription.getUint8(Subscription.type) !== wasi.EVENTTYPE_CLOCK) {
      requireOpen(subject);
      return 0;
    }
    const time = now(subject);
    const isAbsolute = subscription.getUint16(Subscription.flags, true) & wasi.SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME;
    const delay = subscription.getBigUint64(Subscription.timeout, true) - (isAbsolute ? time : 0n);
    return performance.now() + Number(delay) / NANOSECONDS_PER_MS;
  }

  function subscribe(subscription: DataView): Awaited {
    try {
      return { subscription, readyAt: readyAt(subscription), error: wasi.ERRNO_SUCCESS };
    } catch (error) {
      if (!(error instanceof SystemError)) throw error;
      return { subscription, readyAt: 0, error: error.errno };
    }
  }

  return {
    clock_time_get: (clock: number, _precision: bigint, result: number) => memory.setWide(result, now(clock)),
    clock_res_get(clock: number, result: number) {
      now(clock);
      memory.setWide(result, RESOLUTION);
    },
    poll_oneoff(subscriptions: number, events: number, count: number, result: number) {
      if (count === 0) throw new SystemError(wasi.ERRNO_INVAL);
      const copy = memory.bytes(subscriptions, count * Subscription.bytes).slice().buffer;
      const all = Array.from({ length: count }, (_, index) =>
        subscribe(new DataView(copy, index * Subscription.bytes)),
      );
      const soonest = all.reduce((time, each) => Math.min(time, each.readyAt), Infinity);
      while (performance.now() < soonest) sleep(soonest - performance.now());
      const ready = all.filter((each) => each.readyAt <= performance.now());
      memory.bytes(events, ready.length * Event.bytes).fill(0);
      for (const [index, { subscription, error }] of ready.entries()) {
        const event = memory.record(events + index * Event.bytes, Event.bytes);
        event.setBigUint64(Event.userData, subscription.getBigUint64(Subscription.userData, true), true);
        event.setUint16(Event.error, error, true);
        event.setUint8(Event.type, subscription.getUint8(Subscription.type));
      }
      memory.setSize(result, ready.length);
    },
  };
}
