import NodeWebSocket from 'ws';
import { Limits } from '../../engine/agent/protocol.ts';

/** Node 20 has no WebSocket of its own. This one has the browser's interface, as far as the agent's client uses it. */
export function openNodeSocket(url: string): WebSocket {
  return new NodeWebSocket(url, { maxPayload: Limits.messageBytes }) as unknown as WebSocket;
}
