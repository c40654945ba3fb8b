/** `npm run fuzz`: compares generated kernels with plain C++, and reduces those that differ. See docs/testing.md. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { executableOf, sharedRunner } from '../support/programs.ts';
import { DEVICE_NAMES, runOn } from './devices.ts';
import { printProgram, type Variant } from './generator/print.ts';
import { reduce } from './reduce.ts';
import { buildProgram, kernelsFrom, verdictsOf } from './trial.ts';

const KERNELS_IN_A_PROGRAM = 50;

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    kernels: { type: 'string', default: String(KERNELS_IN_A_PROGRAM) },
    device: { type: 'string', default: 'native_cpu' },
    out: { type: 'string', default: 'build/fuzz' },
    reduce: { type: 'boolean', default: false },
  },
});
const [firstSeed, count] = [options.seed, options.kernels].map(Number);
const devices = options.device.split(',');
const isCount = (value: number) => Number.isInteger(value) && value > 0;
if (!isCount(firstSeed) || !isCount(count) || devices.some((each) => !DEVICE_NAMES.includes(each))) {
  console.error(`--seed and --kernels take whole numbers from 1, and --device a list of ${DEVICE_NAMES.join(', ')}`);
  process.exit(2);
}

function save(name: string, contents: string | Uint8Array) {
  mkdirSync(options.out, { recursive: true });
  writeFileSync(join(options.out, name), contents);
  return join(options.out, name);
}

/** A failed build or a crash takes a whole program with it, so halves are tried until one kernel is left. */
async function judge(variants: readonly Variant[], device: string, built?): Promise<string[]> {
  built ??= await buildProgram(printProgram(variants));
  const verdicts = built.succeeded
    ? verdictsOf(variants, await runOn(device, built))
    : variants.map(() => `does not build: ${built.log}`);
  const unsure = variants.filter((_, index) => !/^(ok|differs)/.test(verdicts[index]));
  if (unsure.length < 2) return verdicts;
  const half = Math.ceil(unsure.length / 2);
  const again = [...(await judge(unsure.slice(0, half), device)), ...(await judge(unsure.slice(half), device))];
  return variants.map((variant, index) => again[unsure.indexOf(variant)] ?? verdicts[index]);
}

async function reduced({ name, kernel }: Variant, device: string, verdict: string): Promise<Variant> {
  const kindOf = (said: string) => /^\w+/.exec(said)[0];
  const edits = await reduce(kernel, async (candidates) => {
    const variants = candidates.map((edits, index) => ({ name: `${name}_${index}`, kernel, edits }));
    return (await judge(variants, device)).map((said) => kindOf(said) === kindOf(verdict));
  });
  return { name, kernel, edits };
}

let failures = 0;
for (let done = 0; done < count; done += KERNELS_IN_A_PROGRAM) {
  const variants = kernelsFrom(firstSeed + done, Math.min(KERNELS_IN_A_PROGRAM, count - done));
  const seeds = `${variants[0].name}-${variants.at(-1).name}`;
  const built = await buildProgram(printProgram(variants));
  if (built.succeeded) save(`seeds-${seeds}`, executableOf(built));

  for (const device of devices) {
    const verdicts = await judge(variants, device, built);
    const agreeing = verdicts.filter((said) => said === 'ok').length;
    console.log(`seeds ${seeds} on ${device}: ${agreeing} of ${variants.length} agree`);
    for (const [index, verdict] of verdicts.entries()) {
      if (verdict === 'ok') continue;
      failures++;
      console.log(`seed ${variants[index].name} on ${device} ${verdict}`);
      const variant = options.reduce ? await reduced(variants[index], device, verdict) : variants[index];
      console.log(`  see ${save(`seed-${variant.name}-${device}.cpp`, printProgram([variant]))}`);
    }
  }
}
await sharedRunner().dispose();
process.exitCode = Math.min(failures, 1);
