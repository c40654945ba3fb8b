import { expect, test } from 'vitest';
import { Assistant } from '../engine/assist/assistant.ts';
import { TOPICS } from '../engine/assist/help.ts';
import { memoryFiles } from '../engine/toolchain/files.ts';
import { sharedDriver, sharedToolchain } from './support/programs.ts';

const SYCL = '#include <sycl/sycl.hpp>\n';
const assistant = async () => new Assistant(await sharedToolchain(), await sharedDriver());

/** Asks about the last file, in which `|` marks the cursor. */
function requestOf(texts: Record<string, string>, command = 'icpx -fsycl main.cpp') {
  const files = Object.entries(texts).map(([name, text]) => ({ name, text: text.replace('|', '') }));
  const offset = Object.values(texts).at(-1).indexOf('|');
  return [{ command, files, dataFiles: [], file: files.at(-1).name }, offset] as const;
}

async function namesAt(texts: Record<string, string>, command?: string) {
  const { completions } = await (await assistant()).suggest(...requestOf(texts, command));
  return completions.map(({ name }) => name);
}

test("diagnoses a header with its source's flags, and judges kernels", async () => {
  const [request] = requestOf(
    {
      'main.cpp': `${SYCL}#include <f.hpp>\nint main() { sycl::queue().single_task([] { f(N); }); }`,
      'inc/f.hpp': 'inline int f(int n) {\n  return n ? f(n - 1) * N : 1;\n}',
    },
    'icpx -fsycl -Iinc -DN=3 -c main.cpp -o main.o\nicpx -fsycl main.o',
  );
  expect(await (await assistant()).diagnose(request)).toMatchObject([
    { kind: 'recursion', locations: [{ file: 'inc/f.hpp', line: 2 }] },
  ]);
});

test('leaves a build nothing to parse', async () => {
  const [request] = requestOf({ 'main.cpp': `${SYCL}int main() { return 42; }` });
  expect(await (await assistant()).diagnose(request)).toEqual([]);
  const files = memoryFiles([['main.cpp', request.files[0].text]]);
  const { graph } = await (await sharedDriver()).build(['icpx', '-fsycl', '-c', 'main.cpp'], files);
  const statuses = graph.filter(({ kind }) => kind === 'compiler').map(({ status }) => status);
  expect(statuses).toContain('cached');
  expect(statuses).not.toContain('ran');
});

test('completes in a header, in a generic lambda, after CRLF and non-ASCII text', async () => {
  const names = await namesAt({
    'main.cpp': `${SYCL}#include "k.hpp"`,
    'k.hpp': 'void f(sycl::queue q) {\r\n\tq.submit([&](auto &h) { /* é😀 */ h.| });\r\n}',
  });
  expect(names).toEqual(expect.arrayContaining(['parallel_for', 'depends_on']));
  expect(names).not.toContain('launch');
});

test('gives signatures', async () => {
  const request = requestOf({ 'main.cpp': 'int area(int width, int height);\nint a = area(1,|' });
  const [{ label, active }] = (await (await assistant()).suggest(...request)).signatures;
  expect([label, label.slice(...active)]).toEqual(['int area(int width, int height)', 'int height']);
});

test('offers no internal name, and the reference describes nothing that the headers lack', async () => {
  const types = {
    accessor: '<int>',
    host_accessor: '<int>',
    local_accessor: '<int>',
    buffer: '<int>',
    vec: '<int, 4>',
  };
  const atomic = '<int, sycl::memory_order::relaxed, sycl::memory_scope::device>';
  const uses = [...TOPICS.keys()]
    .filter((key) => !/^(reducer|in_order|enable_profiling|initialize_to_identity|SYCL_)/.test(key))
    .map((key, index) => {
      const [owner, member] = key.split('.');
      const plain = /^(range|id|item|nd_range|nd_item|h_item|group)$/.test(owner) ? '<1>' : '';
      const type = `sycl::${owner}${owner === 'atomic_ref' ? atomic : (types[owner] ?? plain)}`;
      return member ? `struct S${index} : ${type} { using ${type}::${member}; };` : `using sycl::${owner};`;
    });
  const [request] = requestOf({ 'main.cpp': SYCL + uses.join('\n') });
  expect((await (await assistant()).diagnose(request)).map(({ message }) => message)).toEqual([]);

  const names = await namesAt({ 'main.cpp': `${SYCL}using namespace sycl;\nvoid f() { | }` });
  expect(names).toContain('malloc_shared');
  expect(names.filter((name) => /^_|syclpad_|^detail$/i.test(name))).toEqual([]);
});
