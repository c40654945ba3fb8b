import { MODEL_CAVEAT } from '../engine/releases.ts';
import { readCaseFile } from './support/cases.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { SUCCESS } from './support/playground.ts';
import { chooseInProjectMenu, pasteReport } from './support/project-menu.ts';

const report = (name: string) => readCaseFile(`reports/${name}.md`);

const INCIDENTS = {
  'target-order-build': ['cannot find libdevice for .'],
  'target-order-image': ['Online compilation is not supported in this context'],
  'cuda-through-opencl': ['source file is not valid UTF-8', 'CL_INVALID_VALUE'],
  'memmove-link': ['LLVM ERROR: llvm.memmove of non-constant length not supported'],
  'temporary-file': [".cubin': Permission denied", 'linked binaries do not contain expected'],
};

for (const [name, errors] of Object.entries(INCIDENTS)) {
  test(`pastes the report ${name}, and sees its failure`, async ({ playground }) => {
    await pasteReport(playground, report(name));
    await playground.button('Set up the project').click();
    const { outcome, output } = await playground.run();
    for (const error of errors) expect(output).toContain(error);
    expect(outcome).not.toBe(SUCCESS);
  });
}

test("corrects what was found, and runs stock code on today's release", async ({ playground }) => {
  const dialog = await pasteReport(playground, report('temporary-file'));
  await expect(dialog).toContainText('at line 15 points to the defect unreserved-cubin-name');
  await playground.button('line 15').click();
  expect(await playground.page.evaluate(() => String(getSelection()))).toMatch(/^\S+bundler: error.*denied$/);
  await dialog.getByLabel('Program').selectOption({ label: 'Stock program: a memmove in a kernel' });
  await dialog.getByLabel('Release').selectOption({ label: 'dpcpp-2025.3' });
  await dialog.getByRole('switch', { name: 'tmp-foreign-leftovers' }).uncheck();
  await playground.button('Set up the project').click();
  expect(await playground.run()).toEqual({ outcome: SUCCESS, output: expect.stringMatching(/^overlap\n42\n$/m) });
});

test('copies a report, from which someone else gets the project', async ({ playground, visit }) => {
  const dialog = await pasteReport(playground, report('target-order-image'));
  await dialog.getByLabel('Attempt').selectOption({ index: 0 });
  await playground.button('Set up the project').click();
  expect((await playground.run()).outcome).toBe(SUCCESS);
  await chooseInProjectMenu(playground, 'Copy bug report');
  await expect(playground.page.getByText('The bug report is copied')).toBeVisible();
  const markdown = await playground.page.evaluate(() => navigator.clipboard.readText());
  for (const part of [
    MODEL_CAVEAT,
    'class Add',
    'SYCL_BE=PI_CUDA ./',
    '11\n22\n33\n44',
    'A100',
    'dpcpp-2020.02',
    'sycl-post-link',
  ]) {
    expect(markdown).toContain(part);
  }
  expect(markdown).toMatch(/### Chosen image\n\n- `nvptx64` for .*simulated/);

  await playground.setCommand('icpx -fsycl order.cpp');
  await chooseInProjectMenu(playground, 'Copy bug report');
  await playground.button('Show it').click();
  await expect(playground.page.getByLabel('Markdown')).toHaveValue(/has not been run as it now is/);
  await playground.page.keyboard.press('Escape');

  const other = await visit(WITHOUT_COMPILER);
  await pasteReport(other, markdown);
  await other.button('Set up the project').click();
  await expect(other.editor).toContainText('class Add');
  await expect(other.page.getByLabel('Command line')).toHaveValue(/nvptx64.*order\.cpp[^]*SYCL_BE=PI_CUDA/);
  await expect(other.page.getByRole('complementary', { name: 'What is modelled' })).toContainText('2020.02');
});

test('is told when a text holds nothing to set up', async ({ playground }) => {
  const dialog = await pasteReport(playground, 'It does not work. Please help.');
  await expect(dialog).toContainText('Nothing was found');
  await playground.page.keyboard.press('Escape');
});
