import type * as v from 'valibot';
import { errorAt, type DiagnosticError } from '../diagnostic.ts';
import { readAgentUrl } from './address.ts';
import {
  answerSchema,
  Closing,
  decodeMessage,
  encodeMessage,
  greetingSchema,
  ProtocolError,
  type Answer,
  type Greeting,
  type Message,
  type Request,
} from './protocol.ts';

/** A browser's `WebSocket`, or the `ws` package's in Node. */
export type OpenSocket = (url: string) => WebSocket;

const GREETING_TIMEOUT_MS = 20_000;

/** One connection to the agent, and so one run. Its failures are `DiagnosticError`s. */
export class AgentConnection {
  private readonly waiting: { resolve(bytes: Uint8Array): void; reject(error: Error): void }[] = [];
  private ending?: DiagnosticError;

  private constructor(private readonly socket: WebSocket) {
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data === 'string') this.end(`${NO_SENSE}: it is not binary`);
      else if (this.waiting.length === 0) this.end(`${NO_SENSE}: it answers no request`);
      else this.waiting.shift()?.resolve(new Uint8Array(data));
    };
    // Every error is followed by a close, which says more.
    socket.onerror = () => undefined;
    socket.onclose = ({ code, reason }) => this.end(describeClosing(code, reason));
  }

  static async open(
    text: string,
    openSocket: OpenSocket,
  ): Promise<{ connection: AgentConnection; greeting: Greeting }> {
    const url = readAgentUrl(text);
    const connection = new AgentConnection(openSocket(url.href));
    const timer = setTimeout(() => connection.close(), GREETING_TIMEOUT_MS);
    try {
      return { connection, greeting: (await connection.receive(greetingSchema)).header };
    } catch (error) {
      connection.close();
      throw error instanceof Error && error.message.includes(LOST) ? await explainRefusal(url) : error;
    } finally {
      clearTimeout(timer);
    }
  }

  request(request: Request, payload: readonly Uint8Array[]): Promise<Message<Answer>> {
    if (!this.ending) this.socket.send(encodeMessage(request, payload) as Uint8Array<ArrayBuffer>);
    return this.receive(answerSchema);
  }

  close(): void {
    this.end(LOST);
    this.socket.close();
  }

  private async receive<Header>(schema: v.GenericSchema<unknown, Header>): Promise<Message<Header>> {
    if (this.ending) throw this.ending;
    const bytes = await new Promise<Uint8Array>((resolve, reject) => this.waiting.push({ resolve, reject }));
    try {
      return decodeMessage(bytes, schema);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      throw errorAt(
        'agent',
        error.closeCode === Closing.otherVersion
          ? describeClosing(error.closeCode, error.message)
          : `${NO_SENSE}: ${error.message}`,
      );
    }
  }

  private end(message: string): void {
    this.ending ??= errorAt('agent', message);
    for (const waiter of this.waiting.splice(0)) waiter.reject(this.ending);
  }
}

const NO_SENSE = "the agent's message makes no sense";
const LOST = 'the connection to the agent was lost';

function describeClosing(code: number, reason: string): string {
  if (code === Closing.otherVersion)
    return `the agent is from another release of syclpad (${reason}); run the agent of this release`;
  if (code === Closing.busy) return `the agent is busy: ${reason}`;
  return code === Closing.malformed ? `the agent refused a message: ${reason}` : LOST;
}

/** A browser hides why a WebSocket was refused, but a plain request gets the same answer, in words. */
async function explainRefusal(url: URL): Promise<DiagnosticError> {
  const response = await fetch(url.href.replace(/^ws/, 'http'), { signal: AbortSignal.timeout(5000) }).catch(
    () => undefined,
  );
  if (response?.status === 401)
    return errorAt(
      'agent',
      'the agent refused the token; it makes a new one each time it starts, so copy its URL again',
    );
  const orOrigin =
    'location' in globalThis ? `, with --allow-origin ${location.origin} if this page is not on this computer` : '';
  return errorAt('agent', `no agent answers on port ${url.port}; start one with 'syclpad agent'${orOrigin}`);
}
