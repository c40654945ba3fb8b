/** What a release has written must go on working. tests/cases/released says how each file was made. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { loadInspector } from '../engine/inspect/inspect-bytes.ts';
import { listImages } from '../engine/inspect/list-images.ts';
import { build, DEVICES, REPOSITORY, run } from './support/programs.ts';

const inspectBytes = await loadInspector();

const FOLDER = join(REPOSITORY, 'tests/cases/released');
const TARGETS = '-fsycl-targets=spir64,nvidia_gpu_sm_80';

describe.each(readdirSync(FOLDER).filter((name) => /^\d/.test(name)))('from %s', (version) => {
  const object = new Uint8Array(readFileSync(join(FOLDER, version, 'main.o')));
  const executable = new Uint8Array(gunzipSync(readFileSync(join(FOLDER, version, 'a.out.gz'))));

  test.each([
    ['main.o', object, ['llvm-ir', 'llvm-ir']],
    ['a.out', executable, ['spirv', 'fatbin']],
  ])('%s is inspected whole', (name, bytes, formats) => {
    const file = inspectBytes(bytes, name);
    expect(file.problems).toEqual([]);
    expect(listImages(file)).toMatchObject(formats.map((format) => ({ format, kernels: ['_ZTS6Square'] })));
  });

  test('the object links, and both programs run on every device', async () => {
    const built = await build({ 'main.o': object }, [TARGETS, 'main.o']);
    for (const device of DEVICES) {
      expect(await run(built, device)).toMatchObject({ stdout: '9\n', exitCode: 0 });
      expect(await run(built, device, { executable })).toMatchObject({ stdout: '9\n', exitCode: 0 });
    }
  });

  test('an object of a later version is refused as such', async () => {
    const later = Buffer.from(
      Buffer.from(object)
        .toString('latin1')
        .replace(/(device code) \d/g, '$1 9'),
      'latin1',
    );
    const { succeeded, log } = await build({ 'main.o': later }, [TARGETS, 'main.o']);
    expect([succeeded, log]).toEqual([false, expect.stringContaining('comes from a newer version of syclpad')]);
  });
});
