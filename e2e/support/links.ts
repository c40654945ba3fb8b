import type { Page } from '@playwright/test';
import { createProject, type Project } from '../../engine/project/project.ts';
import type { LinkState } from '../../engine/share/content.ts';
import { createLink } from '../../engine/share/link.ts';

/** A link to a program of one file. */
export function linkTo(base: string, text: string, parts: Partial<Project> = {}, state: Partial<LinkState> = {}) {
  const project = createProject({ files: [{ name: 'main.cpp', text }], command: 'icpx -fsycl main.cpp', ...parts });
  return createLink({ project, device: '', check: false, view: {}, ...state }, base);
}

/** Presses Share, and Copy link. The dialog stays open. */
export async function copyLink(page: Page): Promise<string> {
  if (!(await page.getByRole('dialog').isVisible()))
    await page.getByRole('button', { name: 'Share', exact: true }).click();
  await page.getByRole('button', { name: 'Copy link' }).click();
  await page.getByRole('status').getByText('Copied').waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
