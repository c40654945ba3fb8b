/**
 * What checking costs: each kernel's time and memory under the checker, over those of the same kernel on one thread.
 *
 *   npm run bench:checker -- [KERNEL...]
 */
import { readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { formatDiagnostic } from '../engine/diagnostic.ts';
import { Driver } from '../engine/driver/build.ts';
import { present } from '../engine/expect.ts';
import { decodeText } from '../engine/formats/bytes.ts';
import { memoryFiles } from '../engine/toolchain/files.ts';
import { createNodeRunner } from '../workers/node/runner.ts';
import { loadNodeToolchain } from '../workers/node/toolchain.ts';

const KERNELS = ['triad', 'naive product', 'tiled product', 'stencil', 'histogram', 'reduction', 'n-body'];
const SOURCE = 'checker-kernels.cpp';

interface Sample {
  readonly ms: number;
  readonly dataBytes: number;
  readonly grownBytes: number;
}

const driver = new Driver(await loadNodeToolchain(join(import.meta.dirname, '../public/toolchain')));
// Without shared memory the host device has one thread.
const runner = createNodeRunner({ sharesMemory: false });

async function build(check: boolean): Promise<Uint8Array> {
  const files = memoryFiles([[SOURCE, readFileSync(join(import.meta.dirname, SOURCE))]]);
  const { outputs, executable, log } = await driver.build(['-fsycl', '-O2', SOURCE], files, { check });
  return present(outputs.get(executable ?? ''), `the program:\n${log}`);
}

async function measure(executable: Uint8Array, kernel: string): Promise<Sample> {
  let output = '';
  await runner.run({ executable, args: ['a.out', kernel], environment: {} }, (event) => {
    if (event.kind === 'output') output += decodeText(event.bytes);
    if (event.kind === 'diagnostic' && event.diagnostic.severity === 'error')
      throw new Error(formatDiagnostic(event.diagnostic));
  }).result;
  const [ms = NaN, dataBytes = NaN, grownBytes = NaN] = output.split(' ').map(Number);
  return { ms, dataBytes, grownBytes };
}

const [plain, checked] = [await build(false), await build(true)];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : KERNELS;
console.log(
  `${cpus()[0]?.model ?? ''}, Node ${process.version}, load ${present(loadavg()[0]).toFixed(1)}; the best of 9 launches\n`,
);
console.log('| Kernel | Unchecked | Checked | Time | Memory |\n|---|--:|--:|--:|--:|');
for (const kernel of chosen) {
  const [before, after] = [await measure(plain, kernel), await measure(checked, kernel)];
  const memory = 1 + (after.grownBytes - before.grownBytes) / before.dataBytes;
  const cells = [
    `${before.ms.toFixed(1)} ms`,
    `${after.ms.toFixed(1)} ms`,
    `${(after.ms / before.ms).toFixed(1)}x`,
    `${memory.toFixed(1)}x`,
  ];
  console.log(`| ${kernel} | ${cells.join(' | ')} |`);
}
await runner.dispose();
