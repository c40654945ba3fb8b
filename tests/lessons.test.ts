/** Every lesson, as it opens and after the changes that its notes suggest. */
import { describe, expect, test } from 'vitest';
import { CHAPTERS } from '../app/lessons/lessons.ts';
import { buildScript } from '../engine/driver/script/build-script.ts';
import { contentsOf } from '../engine/project/project.ts';
import { runSettings } from '../engine/project/run-settings.ts';
import { switchDefect } from '../engine/releases.ts';
import { memoryFiles } from '../engine/toolchain/files.ts';
import { run, sharedDriver } from './support/programs.ts';

const LESSONS = CHAPTERS.flatMap(({ lessons }) => lessons);

/** `edit` is what to replace in the source, and with what. */
async function attempt(name, { edit = undefined, fix = undefined, check = false } = {}) {
  const { project } = LESSONS.find((lesson) => lesson.name === name);
  const [{ text }] = project.files;
  const files = [{ name: 'main.cpp', text: edit ? text.replace(...edit) : text }];
  if (edit) expect(files[0].text).not.toBe(text);
  const toolchain = fix ? switchDefect(project.toolchain, fix, false) : project.toolchain;
  const disk = memoryFiles(contentsOf({ ...project, files }));
  const { program, ...built } = await buildScript(await sharedDriver(), project.command, disk, { toolchain, check });
  if (!program) return { said: built.log, failed: true };

  const settings = runSettings(project, program, '');
  const environment = { ONEAPI_DEVICE_SELECTOR: '', ...settings.environment };
  const result = await run(built.builds.at(-1), undefined, { ...settings, environment });
  const said = [result.stdout, result.stderr, ...result.diagnostics.map(({ message }) => message)].join('');
  const kinds = result.diagnostics.filter(({ severity }) => severity !== 'note').map(({ kind }) => kind);
  return { ...result, said, failed: result.exitCode !== 0, kinds };
}

const CORRECT = {
  'first-kernel': '8 squared is 64\n',
  devices: '6 * 7            42\n',
  'buffers-and-usm': 'buffer: 2 4 6 8 10 12\nUSM:    4 8 12 16 20 24\n',
  dependencies: 'side 5 costs 270\n',
  mandelbrot: '@'.repeat(40),
  picture: 'wrote pond.ppm\n',
  'work-groups': 'group 3 adds up to 14368\ntotal 32896\n',
  reduction: 'With 10000 strips, pi is about 3.142\n',
  'sub-groups': '        1     7    150   140    920\n',
  atomics: '4096 throws counted\n',
  race: '0 1 3 5 7 9 11 13\n',
  'fat-binary': '42 from ',
  'image-choice': '42 from NVIDIA A100',
};

const SOLUTIONS = {
  'too-early': ['degrees : fahrenheit', 'degrees : sycl::host_accessor{to}'],
  smoothing: ['= in[i];', '= i == 0 || i + 1 == count ? in[i] : (in[i - 1] + in[i] + in[i + 1]) / 3;'],
};

const INCIDENTS = {
  'incident-target-order': ['toolchain-front', 'cannot find libdevice for .', '42'],
  'incident-wrong-image': ['first-image', 'Online compilation is not supported in this context', '42'],
  'incident-cuda-through-opencl': ['selector-ignores-backend', 'source file is not valid UTF-8', '42'],
  'incident-memmove': ['memmove-length', 'llvm.memmove of non-constant length not supported', '[indented]'],
  'incident-temporary-file': ['unreserved-cubin-name', 'Permission denied', '42'],
};

test('every lesson is tested here, and has something to try', () => {
  const tested = Object.keys({ ...CORRECT, ...SOLUTIONS, ...INCIDENTS });
  expect(LESSONS.map(({ name }) => name).sort()).toEqual(tested.sort());
  for (const { project } of LESSONS) expect(project.notes).toMatch(/\n## Try it\n\n- /);
});

test.each(Object.entries(CORRECT))('%s runs', async (name, printed) => {
  expect(await attempt(name)).toMatchObject({ failed: false, kinds: [], stdout: expect.stringContaining(printed) });
});

test.each(Object.entries(SOLUTIONS))('the exercise %s fails until it is solved', async (name, edit) => {
  const { expectedOutput } = LESSONS.find((lesson) => lesson.name === name).project;
  expect(await attempt(name)).toMatchObject({ failed: false, stdout: expect.not.stringContaining(expectedOutput) });
  expect(await attempt(name, { edit, check: true })).toMatchObject({ kinds: [], stdout: expectedOutput });
});

test.each(Object.entries(INCIDENTS))('%s fails until its defect is fixed', async (name, [fix, error, printed]) => {
  expect(await attempt(name)).toMatchObject({ failed: true, said: expect.stringContaining(error) });
  expect(await attempt(name, { fix })).toMatchObject({ failed: false, stdout: expect.stringContaining(printed) });
});

describe('Check says what the notes promise', () => {
  test.each([
    ['race', ['data-race'], undefined],
    ['race', [], ['      rises[me]', '      sycl::group_barrier(item.get_group());\n$&']],
    ['too-early', ['missing-wait'], undefined],
    ['dependencies', ['missing-dependency'], ['{areas, edges}', '{areas}']],
    ['buffers-and-usm', ['host-access-to-device-memory'], ['  sycl::free', '  std::cout << values[0];\n$&']],
    ['atomics', ['data-race'], ['Counter{counts[sum]}', 'counts[sum]']],
  ])('%s gives %j', async (name, kinds, edit) => {
    expect([...new Set((await attempt(name, { edit, check: true })).kinds)]).toEqual(kinds);
  });
});
