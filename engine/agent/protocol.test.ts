import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bytesLike, fuzz, jsonLike } from '../../tests/support/fuzz.ts';
import { AGENT_DEVICE } from '../../tests/support/strict-driver.ts';
import {
  answerSchema,
  decodeMessage,
  decodeRequest,
  encodeMessage,
  greetingSchema,
  ProtocolError,
} from './protocol.ts';

const launch = { image: 0, symbol: 'k', globalSize: [8, 1, 1], localSize: [4, 1, 1], flatGroups: false, localBytes: 0 };
const REQUEST = {
  version: 1,
  device: 0,
  operations: [
    { kind: 'load', image: 0, format: 'ptx', length: 3 },
    { kind: 'reserve', address: 64, size: 64 },
    { kind: 'write', address: 64, length: 2 },
    { kind: 'fill', address: 64, size: 8, length: 1 },
    { kind: 'copy', from: 64, address: 96, size: 8 },
    { kind: 'launch', ...launch, constants: 0, messages: 0, length: 2 },
    { kind: 'read', address: 64, size: 8 },
  ],
};
const PAYLOAD = [new Uint8Array(8)];

it.each([
  ['requests', REQUEST, decodeRequest],
  [
    'greetings',
    { version: 1, devices: [AGENT_DEVICE], notices: ['d'] },
    (bytes) => decodeMessage(bytes, greetingSchema),
  ],
  [
    'answers',
    { launchMs: [1], failure: { error: 'build', message: 'e' } },
    (bytes) => decodeMessage(bytes, answerSchema),
  ],
])('%s come back as they were, and damaged ones end in a value or a ProtocolError', async (name, header, decode) => {
  const whole = encodeMessage(header, PAYLOAD);
  expect(decode(whole)).toEqual({ header, payload: PAYLOAD[0] });
  const messages = fc.oneof(
    bytesLike(whole, [0, 1, 2, 3]),
    jsonLike(header).map((json) => encodeMessage(json, PAYLOAD)),
  );
  await fuzz(`the agent's ${name}`, messages, { runs: 500, refusal: ProtocolError }, decode);
});
