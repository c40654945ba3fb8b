import type { Page } from '@playwright/test';
import { writeBundle } from '../engine/formats/bundle.ts';
import { realFile } from '../tests/support/real-files.ts';
import { audit } from './support/axe.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { dropOnEditor, fileOnDisk } from './support/project-menu.ts';

const PANE = '[role="tabpanel"][aria-label="Bundle"]';

function partsOf(page: Page) {
  return {
    selected: page.getByRole('treeitem', { selected: true }),
    status: page.getByRole('status', { name: 'Byte at the cursor' }),
    hex: page.getByRole('group', { name: 'Hex view' }),
    goTo: async (offset: string) => {
      await page.getByLabel('Go to offset').fill(offset);
      await page.keyboard.press('Enter');
    },
  };
}

test("drops an object of DPC++'s, and follows a kernel through the tree, the bytes and the code", async ({
  playground,
}) => {
  const { page } = playground;
  const { selected, status, goTo } = partsOf(page);
  const object = realFile('fat.o');
  await dropOnEditor(playground, fileOnDisk('fat.o', object));
  await expect(page.getByRole('note')).toContainText(
    'fat.o is a native ELF file, which can be inspected but not linked',
  );
  await expect(selected).toContainText('LLVM bitcode');
  await expect(status).toContainText('Marks LLVM bitcode');
  await audit(page, PANE);

  const { name, bytes: extracted } = await playground.download(playground.button('Extract'));
  expect([name, extracted.toString('latin1', 0, 2)]).toEqual(['fat-0-spir64.bc', 'BC']);
  expect(Buffer.from(object).includes(extracted)).toBe(true);

  await goTo('0x12');
  await expect(status).toContainText('machine 62 (x86-64)');
  await expect(selected).toContainText('fat.o');

  await page.getByRole('tree').focus();
  for (let row = 0; row < 6; row++) await page.keyboard.press('ArrowDown');
  await expect(selected).toContainText(/^StoreIndex\s+spir_kernel/);
  await playground.showTab('Disassembly');
  await page
    .locator(`${PANE} .view-line`, { hasText: /spir_kernel\svoid\s@_ZTS10StoreIndex/ })
    .click({ position: { x: 20, y: 8 } });
  await page.keyboard.press('ControlOrMeta+Home');
  await expect(selected).toContainText('LLVM bitcode');
  await playground.showTab('Bytes');
  await playground.button('Close fat.o').click();
});

test('finds the kernels in code that is compressed with zstd', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  await dropOnEditor(playground, fileOnDisk('zstd.fatbin', realFile('zstd.fatbin')));
  await expect(playground.page.getByRole('treeitem', { name: /^scale/ }).first()).toBeVisible();
});

test('is shown where a file is damaged, and reaches the end of a large one', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  const { status, hex, goTo } = partsOf(page);
  await dropOnEditor(playground, fileOnDisk('cut.fatbin', realFile('lz4.fatbin').subarray(0, 2000)));
  const alert = page.getByRole('alert').filter({ hasText: 'cut.fatbin is damaged at offset 1944' });
  await expect(page.getByRole('treeitem', { name: /^scale/ })).toBeVisible();
  await alert.getByRole('button', { name: 'Show' }).click();
  await expect(status).toContainText('1944');

  const large = writeBundle([{ id: 'sycl-spir64', bytes: new Uint8Array(50e6).fill(0x5a, -1) }]);
  await page.getByLabel('Files to inspect').setInputFiles(fileOnDisk('large.o', large));
  await expect(page.getByRole('tree', { name: 'Parts of large.o' })).toBeVisible();
  await goTo('25000001');
  await expect(hex.locator('[data-offset="25000001"]').first()).toBeInViewport();
  await hex.press('End');
  await expect(hex.locator(`[data-offset="${large.length - 1}"]`)).toHaveText(['5a', 'Z']);
  await expect(hex.locator(`[data-offset="${large.length - 1}"]`).first()).toBeInViewport();
});
