/**
 * What a page or a command says to the local agent. A WebSocket connection is one run. Each message is binary: a 32-bit
 * little-endian length, that many bytes of JSON, and a payload. The agent starts with a `Greeting`, and then answers
 * each `Request` with an `Answer`, in order.
 */
import * as v from 'valibot';
import { concatBytes, decodeText, encodeText, littleEndian } from '../formats/bytes.ts';
import type { Extent } from '../ir/kernel.ts';

export const PROTOCOL_VERSION = 1;

export const Limits = {
  messageBytes: 64 << 20,
  /** What one request may write, and what it may read. */
  payloadBytes: 48 << 20,
  operations: 20_000,
  imageCount: 4096,
  argumentBytes: 1 << 20,
} as const;

/** WebSocket close codes. */
export const Closing = { malformed: 4400, otherVersion: 4426, busy: 4429 } as const;

const isWhole = (value: unknown, least: number, most: number): boolean =>
  typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most;

// Each is one check, not a pipe of them, since the GPU waits while a request of many launches is read.
const upTo = (most: number, least = 0): v.GenericSchema<number> => v.custom((value) => isWhole(value, least, most));
const extent = v.custom<Extent>(
  (sides) => Array.isArray(sides) && sides.length === 3 && sides.every((side) => isWhole(side, 1, 2 ** 32 - 1)),
);
const word = upTo(2 ** 32 - 1);
const milliseconds = v.pipe(v.number(), v.minValue(0), v.maxValue(2 ** 31));
const length = upTo(Limits.payloadBytes);

/** Those with a `length` take that many bytes from the payload, in order; a `read` adds its `size` to the answer's. */
const operationSchema = v.variant('kind', [
  v.strictObject({
    kind: v.literal('launch'),
    image: upTo(Limits.imageCount),
    symbol: v.pipe(v.string(), v.regex(/^\w{1,1000}$/)),
    globalSize: extent,
    localSize: v.optional(extent),
    flatGroups: v.boolean(),
    localBytes: upTo(1 << 24),
    constants: word,
    /** The kernel may mark a divergent barrier. */
    isWatched: v.optional(v.boolean()),
    messages: word,
    length: upTo(Limits.argumentBytes, 1),
  }),
  v.strictObject({
    kind: v.literal('load'),
    image: upTo(Limits.imageCount),
    format: v.picklist(['ptx', 'spirv', 'opencl-c']),
    length,
  }),
  v.strictObject({ kind: v.literal('reserve'), address: word, size: word }),
  v.strictObject({ kind: v.literal('write'), address: word, length }),
  v.strictObject({ kind: v.literal('read'), address: word, size: length }),
  v.strictObject({ kind: v.literal('copy'), from: word, address: word, size: word }),
  v.strictObject({ kind: v.literal('fill'), address: word, size: word, length: upTo(Limits.payloadBytes, 1) }),
]);

const requestSchema = v.strictObject({
  version: v.literal(PROTOCOL_VERSION),
  device: upTo(255),
  operations: v.pipe(v.array(operationSchema), v.maxLength(Limits.operations)),
  /** Answer without waiting for the launches. Their times come with the next request that does not say so. */
  moreFollows: v.optional(v.boolean()),
});

const deviceSchema = v.object({
  backend: v.picklist(['cuda', 'opencl']),
  type: v.picklist(['cpu', 'gpu', 'accelerator']),
  name: v.string(),
  vendor: v.string(),
  vendorId: v.number(),
  version: v.string(),
  driverVersion: v.string(),
  platform: v.object({ name: v.string(), vendor: v.string(), version: v.string() }),
  emulatesDouble: v.boolean(),
  computeUnits: v.number(),
  maxWorkGroupSize: v.number(),
  localMemoryBytes: v.number(),
  globalMemoryBytes: v.number(),
  maxAllocationBytes: v.number(),
  /** The code that it loads. A device that takes SPIR-V takes OpenCL C too. */
  format: v.picklist(['ptx', 'spirv', 'opencl-c']),
  /** The sub-group sizes that its SPIR-V may require. */
  spirvSubGroupSizes: v.array(v.number()),
});

export const greetingSchema = v.object({
  version: v.literal(PROTOCOL_VERSION),
  devices: v.array(deviceSchema),
  notices: v.array(v.string()),
});

export const answerSchema = v.object({
  launchMs: v.array(milliseconds),
  prepareMs: v.optional(milliseconds),
  /** The `barrierMark` of each kernel that has left its first. They come with the launches' times. */
  marks: v.optional(v.array(v.object({ image: v.number(), symbol: v.string(), mark: word }))),
  failure: v.optional(
    v.object({ error: v.picklist(['runtime', 'build', 'memory_allocation', 'nd_range']), message: v.string() }),
  ),
});

export type Operation = v.InferOutput<typeof operationSchema>;
export type Request = v.InferOutput<typeof requestSchema>;
export type AgentDevice = v.InferOutput<typeof deviceSchema>;
export type Greeting = v.InferOutput<typeof greetingSchema>;
export type Answer = v.InferOutput<typeof answerSchema>;
export type Mark = NonNullable<Answer['marks']>[number];
export type Failure = NonNullable<Answer['failure']>;

export interface Message<Header> {
  readonly header: Header;
  readonly payload: Uint8Array;
}

export class ProtocolError extends Error {
  constructor(
    message: string,
    readonly closeCode: number = Closing.malformed,
  ) {
    super(message);
  }
}

export function encodeMessage(header: Greeting | Request | Answer, payload: readonly Uint8Array[] = []): Uint8Array {
  const json = encodeText(JSON.stringify(header));
  return concatBytes([littleEndian(json.length, 4), json, ...payload]);
}

export function decodeMessage<Header>(bytes: Uint8Array, schema: v.GenericSchema<unknown, Header>): Message<Header> {
  const end = bytes.length < 4 ? Infinity : 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  if (end > bytes.length) throw new ProtocolError('the message is shorter than its header');
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes.subarray(4, end)));
  } catch {
    throw new ProtocolError('the header is not JSON');
  }
  if (v.is(v.object({ version: v.number() }), json) && json.version !== PROTOCOL_VERSION) {
    throw new ProtocolError(
      `it speaks protocol version ${json.version}, not ${PROTOCOL_VERSION}`,
      Closing.otherVersion,
    );
  }
  const parsed = v.safeParse(schema, json, { abortEarly: true });
  if (!parsed.success) throw new ProtocolError(`the header is not valid at '${v.getDotPath(parsed.issues[0]) ?? ''}'`);
  return { header: parsed.output, payload: bytes.subarray(end) };
}

export function decodeRequest(bytes: Uint8Array): Message<Request> {
  const request = decodeMessage(bytes, requestSchema);
  const { operations } = request.header;
  if (operations.reduce((sum, each) => sum + bytesSent(each), 0) !== request.payload.length) {
    throw new ProtocolError("the payload's size is not what the operations need");
  }
  if (operations.reduce((sum, each) => sum + bytesRead(each), 0) > Limits.payloadBytes)
    throw new ProtocolError('the request reads too much');
  return request;
}

export function bytesSent(operation: Operation): number {
  return 'length' in operation ? operation.length : 0;
}

export function bytesRead(operation: Operation): number {
  return operation.kind === 'read' ? operation.size : 0;
}
