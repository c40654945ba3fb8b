import { readCase } from './support/cases.ts';
import { expect, test } from './support/fixtures.ts';
import { SUCCESS } from './support/playground.ts';

for (const name of ['device-enumeration', 'matrix-add', 'nested-lambda', 'overlapping-move', 'index-write']) {
  test(`pastes ${name} and runs it on each device`, async ({ playground }) => {
    const { source, expected } = readCase(name);
    await playground.write(source);
    for (const backend of ['native_cpu', 'webgpu']) {
      await playground.chooseDevice(backend);
      expect(await playground.run()).toEqual({ outcome: SUCCESS, output: expected });
      const rows = await playground.launches.allTextContents();
      expect(rows).not.toEqual([]);
      for (const row of rows) expect(row).toContain(backend);
      expect(rows.join()).not.toContain('simulated');
    }
  });
}

test('presses Ctrl+Enter in the editor', async ({ playground }) => {
  await playground.write('#include <cstdio>\nint main() { std::printf("line %d", __LINE__); return 3; }');
  await playground.page.keyboard.press('ControlOrMeta+Enter');
  expect(await playground.end()).toEqual({ outcome: 'Exited with status 3', output: 'line 2' });
  await expect(playground.editor.locator('.view-line')).toHaveCount(2);
});

test('gives a program of several files its arguments, input and environment', async ({ playground }) => {
  const { page } = playground;
  await playground.write(String.raw`#include <cstdio>
#include <cstdlib>
#include "twice.hpp"
int main(int, char **argv) {
  int n = 0;
  std::scanf("%d", &n);
  std::printf("%s|%s|%s|%d\n", argv[1], argv[2], std::getenv("GREETING"), twice(n));
  std::fflush(stdout);
  std::fputs("über\n", stderr);
}`);
  await playground.button('Add a file').click();
  await page.getByLabel('File name').fill('include/twice.hpp');
  await page.keyboard.press('Enter');
  await playground.write('inline int twice(int n) { return 2 * n; }');
  await playground.setCommand('GREETING="good day" icpx -fsycl -Iinclude main.cpp');
  await playground.button('Arguments and input').click();
  await page.getByLabel('Program arguments').fill('one "and two"');
  await page.getByLabel('Standard input').fill('21');

  expect(await playground.run()).toEqual({ outcome: SUCCESS, output: 'one|and two|good day|42\nüber\n' });
  await expect(playground.log.locator('.voice-stderr')).toHaveText('über');
});

test('names a device on the command line, which overrules the picker', async ({ playground }) => {
  await playground.chooseDevice('webgpu');
  await playground.setCommand('ONEAPI_DEVICE_SELECTOR=native_cpu:* icpx -fsycl main.cpp');
  expect((await playground.run()).output).toContain('the device picker is ignored');
  await expect(playground.launches).toHaveText([/Square.*native_cpu/]);
});
