/** NVIDIA's assembler checks PTX without a GPU. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { readExecutable } from '../engine/formats/executable.ts';
import { buildCase, chosenCases, executableOf } from './support/programs.ts';

const PTXAS = process.env.PTXAS ?? 'ptxas';
const folder = mkdtempSync(join(tmpdir(), 'syclpad-ptx-'));
afterAll(() => rmSync(folder, { recursive: true }));

function assemble(code: Uint8Array) {
  const input = join(folder, 'kernels.ptx');
  writeFileSync(input, code);
  const { status, stderr } = spawnSync(PTXAS, ['-O0', '-arch=sm_90', input, '-o', join(folder, 'kernels.cubin')], {
    encoding: 'utf8',
  });
  return { status, errors: stderr.split('\n').filter((line) => /error|fatal/.test(line)) };
}

describe.skipIf(spawnSync(PTXAS, ['--version']).status !== 0)('ptxas', () => {
  test.each(chosenCases())('accepts the images of $name', async ({ name, source }) => {
    const all = readExecutable(executableOf(await buildCase(name, source))).images;
    const images = all.filter(({ target }) => target === 'nvptx64');
    const kernelsFor = (wanted) =>
      all.filter(({ architecture }) => architecture === wanted).flatMap(({ kernels }) => kernels.map(({ key }) => key));
    for (const architecture of ['sm_50', 'sm_90']) expect(kernelsFor(architecture)).toEqual(kernelsFor(undefined));
    for (const { code } of images) expect(assemble(code)).toEqual({ status: 0, errors: [] });
  });

  test('would refuse a wrong instruction', () => {
    expect(assemble(Buffer.from('.version 8.0\n.target sm_90\n.entry k() { add.nothing; }')).status).not.toBe(0);
  });
});
