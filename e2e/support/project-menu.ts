import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Locator, test } from '@playwright/test';
import type { Playground } from './playground.ts';

export async function chooseInProjectMenu(playground: Playground, item: string): Promise<void> {
  await playground.button('Project').click();
  await playground.page.getByRole('menuitem', { name: item }).click();
}

/** Gives the dialog, with what it found. */
export async function pasteReport(playground: Playground, text: string): Promise<Locator> {
  const { page } = playground;
  await chooseInProjectMenu(playground, 'Paste a bug report');
  await page.evaluate((report) => navigator.clipboard.writeText(report), text);
  await page.getByLabel('Text of the issue').press('ControlOrMeta+V');
  return page.getByRole('dialog', { name: 'Paste a bug report' });
}

export type Files = Record<string, string | Uint8Array>;

/** Gives the folder's path. */
export function folderOnDisk(folder: string, files: Files): string {
  const root = test.info().outputPath(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export function fileOnDisk(name: string, content: Files[string]): string {
  return join(folderOnDisk('loose', { [name]: content }), name);
}

/** As from a file manager, so that folders can be dropped too. */
export async function dropOnEditor({ page }: Playground, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }
  await session.detach();
}
