import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { SUCCESS } from './support/playground.ts';

const START = '#include <sycl/sycl.hpp>\nint main() {\nsycl::queue q;\n';

test('sees an error while typing, at its column, and sees it go', async ({ playground }) => {
  const { page, problems } = playground;
  await playground.setCommand('icpx -fsycl -DDEFINED=1 main.cpp');
  await playground.write('int main() {\r\n\t/* é😀 */ return DEFINED + missing;\r\n}');
  await expect(problems).toHaveText(/^use of undeclared identifier 'missing' main.cpp:2:29$/);
  await expect(page.locator('.squiggly-error')).toHaveCount(1);

  await problems.getByRole('button').click();
  await page.keyboard.press('ControlOrMeta+D');
  await page.keyboard.type('-1');
  await expect(problems).toBeHidden();
  expect((await playground.run()).outcome).toContain(SUCCESS);
});

test('completes a member, and is shown its parameters', async ({ playground }) => {
  const { page } = playground;
  await playground.write(START);
  await page.keyboard.type('q.');
  const suggestions = page.getByRole('listbox', { name: 'Suggest' }).getByRole('option');
  await expect(suggestions.first()).toContainText('copy(const T *source');
  await page.keyboard.type('mem');
  await expect(suggestions).toHaveText([/^mem_advise/, /^memcpy/, /^memset/]);
  await page.keyboard.type('c');
  await page.keyboard.press('Tab');
  await page.keyboard.type('(&q, ');
  await expect(playground.editor).toContainText('q.memcpy(&q, )');
  await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText('const void *source');
  await expect(page.locator('.parameter-hints-widget')).toContainText('std::uint64_t bytes');
  await page.keyboard.press('Escape');
});

test('hovers over a SYCL name', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  await playground.write(`${START}q.\nsubmit`);
  await playground.editor.getByText('submit').hover();
  await expect(playground.page.getByRole('tooltip').filter({ hasText: 'queue::submit' })).toContainText(
    'at most one action',
  );
});

test("formats, fetching clang-format only then, in the project's own style", async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  const fetched: string[] = [];
  page.on('worker', (worker) => fetched.push(worker.url()));
  await playground.write('int  main( ){int a=1;return a;}');
  expect(fetched.join()).not.toContain('format');
  await playground.button('Format').click();
  await expect.poll(() => playground.read()).toBe('int main() {\n  int a = 1;\n  return a;\n}');
  expect(fetched.join()).toContain('format');

  const formatWith = async (style: string) => {
    await playground.showTab('.clang-format');
    await playground.write(style);
    await playground.showTab('main.cpp');
    await page.getByRole('textbox', { name: 'Source code' }).press('Shift+Alt+F');
  };
  await playground.button('Add a file').click();
  await page.keyboard.type('.clang-format\n');
  await formatWith('NoSuchKey: 1');
  await expect(page.getByRole('alert').filter({ hasText: 'main.cpp was not formatted' })).toContainText(
    '.clang-format',
  );
  await formatWith('---\nIndentWidth: 5\n');
  await expect.poll(() => playground.read()).toContain('\n     int a = 1;');
});

test('pastes code from a slide, and mends it with one click', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  await playground.write('int\u00a0a;\nputs(“it’s”); // “kept”');
  await expect(playground.page.getByText('main.cpp has 1 non-breaking space and 2 curly quotes')).toBeVisible();
  await playground.button('Use plain characters').click();
  expect(await playground.read()).toBe('int a;\nputs("it’s"); // “kept”');
  await expect(playground.button('Use plain characters')).toBeHidden();
});
