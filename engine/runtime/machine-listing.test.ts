import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fuzz, textsLike } from '../../tests/support/fuzz.ts';
import { deviceTags, listingLines } from './listing.ts';
import { isListingLine, MAX_LISTING_CHARACTERS, parseMachine } from './machine-listing.ts';

const FOLDER = new URL('../../tests/cases/machines/', import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), 'utf8');
const NAMES = readdirSync(FOLDER);

function summary(text) {
  const { devices } = parseMachine(text);
  const tags = deviceTags(devices);
  return devices.map(({ type, name, architecture }, at) =>
    [tags[at], type, name, architecture].filter(Boolean).join(' | '),
  );
}

it.each([
  [
    'clinfo-nvidia-opencl.txt',
    [
      'opencl:0 | accelerator | Intel(R) FPGA Emulation Device',
      'opencl:1 | cpu | Intel(R) Core(TM) i7-8700 CPU @ 3.20GHz',
      'opencl:2 | gpu | GeForce GTX 1080',
    ],
  ],
  [
    'cpu-and-cuda.txt',
    ['opencl:0 | cpu | Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz', 'cuda:0 | gpu | NVIDIA A100-PCIE-40GB | sm_80'],
  ],
  [
    'nvidia-opencl-and-cuda.txt',
    [
      'opencl:0 | cpu | Intel(R) Core(TM) i7-8700 CPU @ 3.20GHz',
      'opencl:1 | gpu | GeForce GTX 1080',
      'cuda:0 | gpu | GeForce GTX 1080 | sm_61',
    ],
  ],
  [
    'sycl-ls-2021.txt',
    [
      'opencl:0 | cpu | Intel(R) OpenCL CPU',
      'cuda:0 | gpu | NVIDIA CUDA GPU | sm_86',
      'host:0 | cpu | SYCL host device',
    ],
  ],
  [
    'sycl-ls-2023.txt',
    [
      'opencl:0 | accelerator | Intel(R) FPGA Emulation Device',
      'opencl:1 | cpu | 12th Gen Intel(R) Core(TM) i7-12700H',
      'opencl:2 | gpu | Intel(R) Iris(R) Xe Graphics',
      'level_zero:0 | gpu | Intel(R) Iris(R) Xe Graphics',
      'cuda:0 | gpu | NVIDIA GeForce RTX 3060 Laptop GPU | sm_86',
    ],
  ],
  [
    'sycl-ls-verbose.txt',
    ['level_zero:0 | gpu | Intel(R) Graphics [0x0bd5] | pvc', 'hip:0 | gpu | AMD Radeon Graphics | gfx1100'],
  ],
])('reads %s', (name, devices) => {
  expect(summary(read(name))).toEqual(devices);
  expect(parseMachine(read(name)).devices.every(({ simulated }) => simulated)).toBe(true);
});

it('reads the verbose blocks alone, with their sub-devices', () => {
  const whole = read('sycl-ls-verbose.txt');
  const blocks = whole.slice(whole.indexOf('Platforms:'));
  expect(summary(blocks)).toEqual(summary(whole));
  expect(parseMachine(blocks).devices.map(({ parts }) => parts)).toEqual([[2, 4], undefined]);
});

it.each([
  ['Warning: see below. [opencl:cpu:1] PoCL, cpu-znver2 3.0 [5.0]', 'opencl:1 | cpu | cpu-znver2'],
  ['GPU : Intel(R) Level-Zero 1.0 [1.0.19310]', 'level_zero:0 | gpu | Intel(R) Level-Zero GPU'],
  [
    '[opencl:gpu:3] Intel(R) OpenCL HD Graphics, Intel(R) Arc(TM) A770 Graphics 3.0 [22.49]',
    'opencl:3 | gpu | Intel(R) Arc(TM) A770 Graphics | acm_g10',
  ],
  ['[cuda:gpu] NVIDIA CUDA BACKEND, NVIDIA B200 10.0 [CUDA 12.8]', 'cuda:0 | gpu | NVIDIA B200 | sm_100'],
  [
    '[ext_oneapi_cuda:gpu:0] NVIDIA CUDA BACKEND, Tesla V100-SXM2-16GB 0.0 [CUDA 11.4]',
    'cuda:0 | gpu | Tesla V100-SXM2-16GB | sm_70',
  ],
  [
    '[ext_oneapi_cuda:gpu:0] NVIDIA CUDA BACKEND, NVIDIA A100 80GB PCIe 8.8 [CUDA 12.0]',
    'cuda:0 | gpu | NVIDIA A100 80GB PCIe | sm_80',
  ],
  [
    '[ext_oneapi_hip:gpu:0] AMD HIP BACKEND, gfx90a:sramecc+:xnack- 0.0 [HIP 50221.15]',
    'hip:0 | gpu | gfx90a:sramecc+:xnack- | gfx90a',
  ],
  ['[host:host:0] SYCL host platform, SYCL host device 1.2 [1.2]', 'host:0 | cpu | SYCL host device'],
  [
    'Platform #0: Portable Computing Language\n +-- Device #0: cpu-haswell-AMD EPYC 7B12',
    'opencl:0 | cpu | cpu-haswell-AMD EPYC 7B12',
  ],
])('reads %s', (line, device) => expect(summary(line)).toEqual([device]));

it('says what it assumed, and what it left out', () => {
  const { notices } = parseMachine(
    `${read('sycl-ls-2021.txt')}[ext_intel_esimd_emulator:gpu:0] ESIMD, Emulator 0.1 [0.1]`,
  );
  expect(notices).toEqual([
    "A device is left out, since syclpad does not model the backend 'ext_intel_esimd_emulator'.",
    'The listing gives no SM version for cuda:0 (NVIDIA CUDA GPU), so sm_86 is assumed.',
  ]);
});

const eachLine = (change) => (text) => text.trimEnd().split('\n').map(change).join('\n');
const atColumn = (width) => eachLine((line) => line.match(new RegExp(`.{1,${width}}`, 'g'))?.join('\n') ?? '');
const atSpaces = (width) =>
  eachLine((line) => line.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), '$1\n'));

const MESSES = {
  'a transcript': (text) =>
    `Here it is:\n\n\`\`\`console\nme@box:~$ sycl-ls\nWarning: ONEAPI_DEVICE_SELECTOR is set to *:*.\n${text}me@box:~$ ./a.out\n\`\`\`\nGPU: a fast one`,
  'CRLF and a byte-order mark': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'UTF-16 read as UTF-8': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le').toString(),
  'a quotation': eachLine((line) => `> ${line}`),
  'blank lines and indentation': eachLine((line) => `    ${line}\n`),
  'colours and non-breaking spaces': eachLine((line) => `\x1b[32m${line.replaceAll(' ', '\u00a0')}\x1b[0m`),
  'a terminal 80 wide': atColumn(80),
  'a terminal 100 wide': atColumn(100),
  'mail 72 wide': atSpaces(72),
};

describe.each(Object.entries(MESSES))('through %s', (_, mess) => {
  it.each(NAMES)('%s is the same', (name) => expect(parseMachine(mess(read(name)))).toEqual(parseMachine(read(name))));
});

it.each(NAMES.filter((name) => !name.includes('verbose')))(
  '%s survives narrow wrapping, and losing its newlines',
  (name) => {
    for (const mess of [atColumn(40), atSpaces(45), (text) => text.replaceAll('\n', ' ')]) {
      expect(summary(mess(read(name)))).toEqual(summary(read(name)));
    }
  },
);

it.each(NAMES)('reads back its own listing of %s', (name) => {
  const { devices } = parseMachine(read(name));
  expect(listingLines(parseMachine(listingLines(devices).join('\n')).devices)).toEqual(listingLines(devices));
});

describe.each(['sycl-ls-2023.txt', 'clinfo-nvidia-opencl.txt'])('%s has the same devices', (name) => {
  it.each([
    ['quoted twice', (text) => text.repeat(2)],
    ['without its first bracket', (text) => text.replace(/^\[/, '')],
    ['in a log', eachLine((line) => `2025-01-02T10:11:12.1234567Z ${line}`)],
    ['as a list', eachLine((line, index) => `${index + 1}. ${line}`)],
    ['with markup', eachLine((line) => `**${line}**<br>`)],
    ['autocorrected', (text) => text.replaceAll('--', '–')],
  ])('%s', (_, mess) => expect(summary(mess(read(name)))).toEqual(summary(read(name))));
});

it.each([
  ['nothing of the kind', "paste what 'sycl-ls' or 'clinfo -l' prints"],
  ["No platforms found - run with '--verbose' to get more details.", 'found no platform'],
  ['Number of platforms      2', "clinfo's long form"],
  ['[cuda:gpu] NVIDIA CUDA BACKEND, A100 8.0 [12]\n'.repeat(129), 'the limit is 128'],
  ['x'.repeat(MAX_LISTING_CHARACTERS + 1), 'longer than'],
])('refuses text %#', (text, reason) => expect(() => parseMachine(text)).toThrow(reason));

it('tells the lines of a listing from others', () => {
  expect(['[cuda:0] GPU : NVIDIA 0.0 [11]', 'Platform [#1]:', ' `-- Device #0: X'].every(isListingLine)).toBe(true);
  expect(['GPU: GTX 1080', '[main:12] started', 'a[i:j]'].some(isListingLine)).toBe(false);
});

it('gives distinct devices or a refusal for any text', async () => {
  await fuzz('listings', textsLike(NAMES.map(read)), { runs: 500 }, (text) => {
    const { devices } = parseMachine(text);
    expect(new Set(deviceTags(devices)).size).toBe(Math.max(devices.length, 1));
  });
});
