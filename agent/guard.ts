/** Who may talk to the agent. It runs native code, and any page in any browser can try its port. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { LOOPBACK_NAMES } from '../engine/agent/address.ts';

export interface Refusal {
  readonly status: 401 | 403;
  readonly reason: string;
}

export function judgeRequest(
  { headers, url = '' }: IncomingMessage,
  token: string,
  allowedOrigins: readonly string[],
): Refusal | undefined {
  // Another name for this address is how a foreign page poses as a local one, by rebinding its DNS.
  if (!LOOPBACK_NAMES.includes(headers.host?.replace(/:\d+$/, '') ?? ''))
    return { status: 403, reason: 'This host name is not allowed.' };
  // Browsers always send an origin, and other programs need not.
  if (headers.origin !== undefined && !isLocalOrigin(headers.origin) && !allowedOrigins.includes(headers.origin)) {
    return { status: 403, reason: 'This origin is not allowed.' };
  }
  const given = new URLSearchParams(url.replace(/^[^?]*/, '')).get('token') ?? '';
  return timingSafeEqual(digest(given), digest(token))
    ? undefined
    : { status: 401, reason: 'The token is missing or wrong.' };
}

function isLocalOrigin(origin: string): boolean {
  return LOOPBACK_NAMES.includes(/^https?:\/\/(.*?)(:\d+)?$/.exec(origin)?.[1] ?? '');
}

/** Digests have one length, so the comparison's time says nothing of the token's. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
