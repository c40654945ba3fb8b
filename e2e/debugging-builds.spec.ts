import { readCaseFile } from './support/cases.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { type Playground, SUCCESS } from './support/playground.ts';
import { chooseToolchain } from './support/toolchain.ts';

const FAILED = 'The build failed';
const detailsOf = ({ page }: Playground) => page.getByRole('region', { name: 'Selected step' });

async function outcomeOf(playground: Playground, expected: string): Promise<string> {
  const { outcome, output } = await playground.run();
  expect(outcome, output).toBe(expected);
  return output;
}

async function downloaded(playground: Playground, name: string): Promise<string> {
  return String((await playground.download(playground.page.getByRole('button', { name }).first())).bytes);
}

test('sees target order break a build, finds the node, and turns the fix on', async ({ playground }) => {
  await chooseToolchain(playground, { release: 'dpcpp-2021.09', machine: 'cpu-and-cuda' });
  await playground.setCommand('clang++ -fsycl -fsycl-targets=spir64_x86_64,nvptx64-nvidia-cuda main.cpp');
  await outcomeOf(playground, SUCCESS);
  await playground.setCommand('clang++ -fsycl -fsycl-targets=nvptx64-nvidia-cuda,spir64_x86_64 main.cpp');
  expect(await outcomeOf(playground, FAILED)).toContain('cannot find libdevice for .');

  await playground.showTab('Action graph');
  await expect(detailsOf(playground)).toContainText(/6: offload.*failed.*--fix toolchain-front/s);
  await expect(playground.page.getByRole('list', { name: 'Wrong pairings' })).toContainText(
    'nvptx64 has no architecture',
  );
  await chooseToolchain(playground, { off: ['toolchain-front'] });
  await outcomeOf(playground, SUCCESS);
});

test('sees the link crash on memmove, in the second of three pasted commands', async ({ playground }) => {
  await playground.write(readCaseFile('run/overlapping-move.cpp'));
  await playground.setCommand('$ clang++ -fsycl -c main.cpp\n$ clang++ -fsycl main.o -o app\nsome output\n$ ./app');
  await chooseToolchain(playground, { release: 'dpcpp-2020.02' });
  expect(await outcomeOf(playground, FAILED)).toContain('llvm.memmove of non-constant length not supported');

  await playground.showTab('Action graph');
  await expect(detailsOf(playground).getByRole('heading')).toContainText('llvm-spirv');
  await playground.page.getByLabel('Graph', { exact: true }).selectOption({ index: 0 });
  await expect(playground.page.getByRole('option', { name: /clang-offload-bundler, object, host, ran/ })).toBeVisible();
  await chooseToolchain(playground, { off: ['memmove-length'] });
  expect(await outcomeOf(playground, SUCCESS)).toContain(readCaseFile('run/overlapping-move.out'));
});

test('is denied a temporary file, and meets the later defects', async ({ playground }) => {
  await playground.setCommand('clang++ -fsycl -fsycl-targets=nvptx64,spir64_gen,spir64 main.cpp');
  await chooseToolchain(playground, { release: 'dpcpp-2022.09', on: ['tmp-foreign-leftovers'] });
  expect(await outcomeOf(playground, FAILED)).toMatch(/\.cubin': Permission denied.*hypothesis/s);
  await chooseToolchain(playground, { off: ['unreserved-cubin-name'] });
  expect(await outcomeOf(playground, SUCCESS)).toContain('picked another name');
  await chooseToolchain(playground, { on: ['tmp-full'] });
  expect(await outcomeOf(playground, FAILED)).toContain('No space left on device');

  await chooseToolchain(playground, { off: ['tmp-full'], on: ['default-arch-leaks'] });
  expect(await outcomeOf(playground, FAILED)).toContain('spir64_gen is paired with sm_50');
  await playground.setCommand(
    'clang++ -fsycl -fsycl-targets=spir64,nvptx64,amdgcn -Xsycl-target-backend=amdgcn --offload-arch=gfx908 \\\n' +
      '  -Xsycl-target-backend=nvptx64 --offload-arch=sm_86 main.cpp',
  );
  await outcomeOf(playground, SUCCESS);
  await chooseToolchain(playground, { on: ['archs-by-position'] });
  expect(await outcomeOf(playground, FAILED)).toContain('amdgcn is paired with sm_86');
});

test('walks the action graph with the keyboard', async ({ playground }) => {
  const { page } = playground;
  await playground.run();
  await playground.showTab('Action graph');
  await expect(page.getByRole('list', { name: 'Targets' }).getByRole('listitem')).toHaveText([/spir64/, 'host']);
  await expect(page.getByRole('option', { name: /^device libraries, \d+ files/ })).toHaveCount(1);

  const details = detailsOf(playground);
  await page.getByRole('option', { name: /^0: input, main.cpp/ }).click();
  await page.keyboard.press('ArrowDown');
  await expect(details.getByRole('heading')).toHaveText('1: preprocessor');
  await page.keyboard.press('End');
  await expect(details).toContainText(/linker\s*host\s*(ran|cached)/);

  const width = async () => (await page.getByRole('listbox', { name: 'Build steps' }).boundingBox())!.width;
  const before = await width();
  await page.keyboard.press('+');
  expect(await width()).toBeGreaterThan(before);
});

test("opens and downloads a step's files", async ({ playground }) => {
  const { page } = playground;
  await playground.run();
  await playground.showTab('Action graph');
  await page.getByRole('option', { name: /llvm-spirv/ }).click();
  await expect(detailsOf(playground)).toContainText(/llvm-spirv -o \/tmp\/main-/);
  expect(await downloaded(playground, 'Download module-')).toMatch(/^define void @kernel0/m);
  await page.getByRole('button', { name: 'Open module-' }).click();
  await expect(page.getByRole('region', { name: 'Contents' })).toContainText('define void @kernel0');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /^Open image-.*spv$/ }).click();
  await expect(page.getByRole('tab', { name: 'Bundle', exact: true })).toHaveAttribute('aria-selected', 'true');
});

test('draws a pasted log, flags its wrong pair, and exports it', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await playground.showTab('Action graph');
  await playground.button('Paste a log').click();
  const field = page.getByLabel('Output of -ccc-print-phases');
  await field.fill('no graph here');
  await playground.button('Draw').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('no line of -ccc-print-phases');
  await field.fill(readCaseFile('phases/2021.09/spir-then-nvptx.txt').replaceAll('"a.cpp"', '"<b>&\u0001.cpp"'));
  await playground.button('Draw').click();
  await playground.button('Node 6: spir64 is paired with sm_50, which is an NVIDIA architecture.').click();
  await expect(detailsOf(playground)).toContainText('spir64-unknown-unknown:sm_50');

  const svg = await downloaded(playground, 'Export as SVG');
  expect(svg).not.toMatch(/var\(|class=|color\(/);
  const texts = await page.evaluate((text) => {
    const picture = new DOMParser().parseFromString(text, 'image/svg+xml');
    return Array.from(picture.querySelectorAll('text, parsererror'), ({ textContent }) => textContent);
  }, svg);
  expect(texts).toEqual(expect.arrayContaining(['Pasted log', '<b>&\ufffd.cpp', '52: offload', 'nvptx64:sm_50']));
});
