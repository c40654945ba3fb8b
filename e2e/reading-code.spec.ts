import type { Locator } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';
import type { Playground } from './support/playground.ts';

/** Monaco shows a space as a no-break space, which \s matches. */
const LANGUAGES = [
  { title: 'LLVM IR', file: 'Square.ll', start: 'define void', store: /store\si32/ },
  { title: 'WGSL', file: 'Square.wgsl', start: '@compute', store: /heap.*\s=\s/ },
  { title: 'PTX', file: 'Square.ptx', start: '.target sm_80', store: /st\.global/ },
  { title: 'SPIR-V', file: 'Square.spvasm', start: 'OpEntryPoint Kernel', store: /OpStore|OpIMul/ },
  { title: 'OpenCL C', file: 'Square.cl', start: 'kernel void', store: /\(global\s/ },
  { title: 'Wasm', file: 'Square.wat', start: '(module', store: /\.store|i32(x4)?\.mul/ },
];
const STORE = /squares\[index\]\s=\sn\s\*\sn/;

async function openCode(playground: Playground) {
  await playground.chooseDevice('native_cpu');
  await playground.run();
  await playground.showTab('Bundle');
  await playground.page.getByRole('treeitem', { name: /^Square/ }).click();
  await playground.page.getByRole('region', { name: 'Selected part' }).getByRole('button', { name: 'Square' }).click();
  const region = (name: string) => playground.page.getByRole('region', { name, exact: true });
  return { source: region('Source'), side: region };
}

function lineOf(region: Locator, text: RegExp) {
  return region.locator('.view-line').filter({ hasText: text }).first();
}

/** The text of the lit lines that are on the screen. A highlight lies behind its line, at the same height. */
function litText(region: Locator) {
  return region.evaluate((element) => {
    const top = (each: Element) => each.getBoundingClientRect().top;
    const tops = [...element.querySelectorAll('.line-lit')].map(top);
    const lines = [...element.querySelectorAll('.view-line')].filter((line) => tops.includes(top(line)));
    return lines.map((line) => line.textContent).join('\n');
  });
}

test('follows a source line into each language, and downloads the code', async ({ playground }) => {
  const { source, side } = await openCode(playground);
  const download = (region: Locator, name: string) => playground.download(region.getByRole('button', { name }));
  await lineOf(source, STORE).click();
  for (const { title, file, start, store } of LANGUAGES) {
    await playground.showTab(title);
    await expect.poll(() => litText(side(title))).toMatch(store);
    await expect(side(title).locator('.view-line span[class^="mtk"]:not(.mtk1)').first()).toBeAttached();
    const { name, bytes } = await download(side(title), 'Download this code');
    expect([name, bytes.toString()]).toEqual([file, expect.stringContaining(start)]);
  }
  const wasm = await download(side('Wasm'), 'Download the .wasm binary');
  expect(WebAssembly.validate(wasm.bytes)).toBe(true);
  await playground.showTab('SPIR-V');
  const spirv = await download(side('SPIR-V'), 'Download the .spv binary');
  expect([spirv.name, spirv.bytes.readUInt32LE(0)]).toEqual(['Square.spv', 0x07230203]);
});

test('puts two languages side by side, and points from either', async ({ playground }) => {
  const { source, side } = await openCode(playground);
  await playground.showTab('LLVM IR');
  await playground.button('Compare with another language').click();
  await side('PTX').getByRole('combobox', { name: 'Language' }).selectOption('WGSL');
  const [left, right] = [(await side('LLVM IR').boundingBox())!, (await side('WGSL').boundingBox())!];
  expect([right.y, right.x >= left.x + left.width]).toEqual([left.y, true]);

  await lineOf(source, /int\sn\s=/).hover();
  await expect.poll(() => litText(side('LLVM IR'))).toMatch(/add\s/);
  expect(await litText(side('LLVM IR'))).not.toMatch(/store/);

  await lineOf(side('LLVM IR'), /store\si32/).hover();
  await expect.poll(() => litText(source)).toMatch(STORE);
  await expect.poll(() => litText(side('WGSL'))).toMatch(/heap/);

  await playground.button('Stop comparing').click();
  await expect(side('WGSL')).toHaveCount(0);
});

test('links the shader that really ran, until the source is edited', async ({ playground }) => {
  const { source, side } = await openCode(playground);
  await playground.showTab('WGSL');
  await expect(side('WGSL')).toContainText('A preview');
  await playground.chooseDevice('webgpu');
  await playground.run();
  await expect(side('WGSL')).toContainText('the device generated and ran');
  await lineOf(source, STORE).click();
  await expect.poll(() => litText(side('WGSL'))).toMatch(/heap/);

  await playground.page.keyboard.press('Enter');
  await expect(playground.page.getByText('Edited since this build: main.cpp')).toBeVisible();
  await expect(playground.page.locator('.line-tint, .line-lit')).toHaveCount(0);
});
