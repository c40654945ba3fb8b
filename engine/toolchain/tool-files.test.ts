import { wasi } from '@bjorn3/browser_wasi_shim';
import { expect, test, vi } from 'vitest';
import { memoryFiles } from './files.ts';
import { OutputFile, RootDirectory } from './tool-files.ts';

vi.mock('./limits.ts', () => ({ BUILD_LIMITS: { fileBytes: 1 << 20 } }));

const directory = () => new RootDirectory(memoryFiles([['in.txt', 'abc']], '/'));
const write = (file, ...bytes: number[]) => file.append(Uint8Array.from(bytes), 0, bytes.length);

test('an output can be cut short and lengthened, and what was cut does not come back', () => {
  const file = new OutputFile();
  write(file, 1, 2, 3);
  file.fd_filestat_set_size(1n);
  expect([...file.bytes]).toEqual([1]);
  file.fd_filestat_set_size(100_000n);
  expect([file.bytes.length, ...file.bytes.subarray(0, 3)]).toEqual([100_000, 1, 0, 0]);
});

test('a seek to before the start fails, and leaves the position', () => {
  const output = new OutputFile();
  const input = directory().path_open(0, 'in.txt', 0).fd_obj;
  for (const file of [output, input]) {
    file.fd_seek(1n, wasi.WHENCE_SET);
    expect(file.fd_seek(-2n, wasi.WHENCE_CUR).ret).toBe(wasi.ERRNO_INVAL);
    expect(file.fd_seek(0n, wasi.WHENCE_CUR)).toEqual({ ret: wasi.ERRNO_SUCCESS, offset: 1n });
  }
});

test('an exclusive create leaves an input or an earlier output alone', () => {
  const root = directory();
  const create = (name: string) => root.path_open(0, name, wasi.OFLAGS_CREAT | wasi.OFLAGS_EXCL).ret;
  expect(['in.txt', 'out.o', 'out.o'].map(create)).toEqual([wasi.ERRNO_EXIST, wasi.ERRNO_SUCCESS, wasi.ERRNO_EXIST]);
  expect([...root.outputs.keys()]).toEqual(['/out.o']);
});

test('an output grows up to its limit and no further, by writing or by its size', () => {
  const file = new OutputFile();
  file.fd_seek((1n << 20n) - 1n, wasi.WHENCE_SET);
  write(file, 1);
  expect(() => write(file, 2)).toThrow('wrote more than 1 MiB');
  expect(() => file.fd_filestat_set_size(1n << 40n)).toThrow('wrote more than 1 MiB');
  expect(file.bytes.length).toBe(1 << 20);
});
