import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { useCommand } from '../support/command.ts';
import { realFile } from '../support/real-files.ts';

const { folder, write, syclpad } = useCommand();

describe("a file of DPC++'s", () => {
  beforeAll(() => write('fat.o', realFile('fat.o')));

  it('is listed and extracted', () => {
    const { images } = JSON.parse(syclpad('inspect fat.o --json --extract fat').stdout);
    expect(images.map(({ target, format }) => `${target} ${format}`)).toEqual([
      'spir64 llvm-bc',
      'spir64_x86_64 llvm-bc',
      'nvptx64 llvm-bc',
    ]);
    const files = readdirSync(join(folder, 'fat'));
    expect(files.map((name) => readFileSync(join(folder, 'fat', name)).length)).toEqual(images.map(({ size }) => size));
    expect(syclpad(`inspect fat.o --node ${images[2].node} --disassemble`).stdout).toContain(
      'ptx_kernel void @_ZTS10StoreIndex(',
    );
  });

  it('is not linked, as both commands say', () => {
    const stderr = expect.stringContaining('fat.o is a native ELF file, which can be inspected but not linked');
    expect(syclpad('inspect fat.o')).toEqual({
      status: 0,
      stdout: expect.stringContaining('─ _ZTS10StoreIndex'),
      stderr,
    });
    expect(syclpad('cc -fsycl fat.o')).toMatchObject({ status: 1, stderr });
  });

  it('is decompressed', () => {
    write('zstd.fatbin', realFile('zstd.fatbin'));
    expect(syclpad('inspect zstd.fatbin')).toMatchObject({ status: 0, stdout: expect.stringContaining('─ _Z4fillPi') });
  });

  it('shows what is left of it when it is damaged, and fails', () => {
    write('cut.fatbin', realFile('lz4.fatbin').subarray(0, 2000));
    expect(syclpad('inspect cut.fatbin')).toEqual({
      status: 1,
      stdout: expect.stringContaining('Cubin'),
      stderr: expect.stringMatching(/error: cut\.fatbin is damaged at offset \d+: a fatbin entry needs/),
    });
  });
});
