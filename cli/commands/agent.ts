import { DEFAULT_LIMITS, startAgent } from '../../agent/server.ts';
import { errorAt } from '../../engine/diagnostic.ts';
import { messageOf } from '../../engine/expect.ts';
import { listingLines } from '../../engine/runtime/listing.ts';
import { parseStrictly, readAmount, readPort } from '../options.ts';
import { EXIT, wrongCall } from '../status.ts';

const OPTIONS = {
  port: { type: 'string' },
  'allow-origin': { type: 'string', multiple: true },
  'time-limit': { type: 'string' },
  'memory-limit': { type: 'string' },
} as const;

/** Returns once it is listening. The agent then keeps the process alive. */
export async function agent(args: readonly string[]): Promise<number> {
  const { values } = parseStrictly({ args: [...args], options: OPTIONS });
  const mebibytes = readAmount('--memory-limit', 'MiB', values['memory-limit']);
  const limits = {
    seconds: readAmount('--time-limit', 'seconds', values['time-limit']) ?? DEFAULT_LIMITS.seconds,
    memoryBytes: mebibytes === undefined ? DEFAULT_LIMITS.memoryBytes : mebibytes * 2 ** 20,
  };
  const options = { port: readPort(values.port), allowedOrigins: values['allow-origin']?.map(readOrigin), limits };
  const { url, devices, summaries } = await startAgent(options).catch((error: unknown) => {
    throw errorAt('agent', `cannot start the agent (${messageOf(error)}): choose another port with --port`);
  });

  process.stdout.write(`${url}\n`);
  const listing = listingLines(devices.map((device) => ({ ...device, simulated: false, software: false })));
  const advice =
    'Paste the URL into the playground, or pass it with --agent. Whoever has it can run code on this computer.';
  process.stderr.write([...summaries, ...listing, advice, ''].join('\n'));
  return EXIT.success;
}

function readOrigin(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw wrongCall(`--allow-origin takes a page's address, such as https://example.org, not '${text}'`);
  return new URL(text).origin;
}
