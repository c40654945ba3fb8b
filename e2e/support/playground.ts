import { readFileSync } from 'node:fs';
import type { Browser, BrowserContextOptions, Locator, Page } from '@playwright/test';

/** The page as a user works it. The tests and the benchmark share this. */
export class Playground {
  readonly editor: Locator;
  readonly log: Locator;
  readonly outcome: Locator;
  readonly launches: Locator;
  readonly problems: Locator;
  readonly savedProjects: Locator;
  /** Uncaught errors, and requests that left the site's origin. */
  readonly faults: string[] = [];

  private constructor(readonly page: Page) {
    this.editor = page.getByRole('region', { name: 'Source' }).locator('.view-lines');
    this.log = page.getByRole('log');
    this.outcome = page.getByRole('status', { name: 'Outcome', includeHidden: true });
    this.launches = page.getByRole('table', { name: 'Kernel launches' }).locator('tbody tr');
    this.problems = page.getByRole('list', { name: 'Problems' });
    this.savedProjects = page.getByRole('list', { name: 'Saved projects' }).getByRole('listitem');
  }

  /** In a fresh profile. `prepare` runs before the page loads. */
  static async open(
    browser: Browser,
    url: string,
    { prepare, ...options }: BrowserContextOptions & { prepare?: (page: Page) => Promise<unknown> } = {},
  ): Promise<Playground> {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    context.setDefaultTimeout(180_000);
    const playground = new Playground(await context.newPage());
    context.on('weberror', (event) => playground.faults.push(String(event.error().stack)));
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) playground.faults.push(`requested ${request.url()}`);
    });
    await prepare?.(playground.page);
    await playground.page.goto(url);
    await playground.editor.waitFor();
    return playground;
  }

  /** Another tab of the same profile. */
  async openTab(): Promise<Playground> {
    const other = new Playground(await this.page.context().newPage());
    await other.page.goto(this.page.url());
    await other.editor.waitFor();
    return other;
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  async showTab(name: string): Promise<void> {
    await this.page.getByRole('tab', { name, exact: true }).click();
  }

  /** Pastes over the open file. Typing would be indented and bracketed by the editor. */
  async write(source: string): Promise<void> {
    await this.page.getByRole('textbox', { name: 'Source code' }).focus();
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), source);
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.press('ControlOrMeta+V');
  }

  /** The open file's text, by way of the clipboard. */
  async read(): Promise<string> {
    await this.page.getByRole('textbox', { name: 'Source code' }).press('ControlOrMeta+A');
    await this.page.keyboard.press('ControlOrMeta+C');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Clicks a control, and gives the file that it saves. */
  async download(control: Locator): Promise<{ name: string; bytes: Buffer }> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), control.click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** Opens the agent's dialog unless it is open, and leaves it so. */
  async pair(url: string): Promise<void> {
    if (!(await this.page.getByRole('dialog').isVisible())) await this.button('Agent').click();
    await this.page.getByLabel('Paste the URL').fill(url);
    await this.press('Enter');
  }

  async setCommand(command: string): Promise<void> {
    await this.page.getByLabel('Command line').fill(command);
  }

  /** The first device of a backend, or with no backend the automatic choice. */
  async chooseDevice(backend?: string): Promise<void> {
    await this.page.getByLabel('Device', { exact: true }).selectOption(backend === undefined ? '' : `${backend}:0`);
  }

  async openLesson(title: string): Promise<void> {
    await this.button('Lessons').click();
    await this.page
      .getByRole('dialog')
      .getByRole('button', { name: new RegExp(`^${title}`) })
      .click();
  }

  async run(): Promise<RunEnd> {
    await this.button('Run').click();
    return this.end();
  }

  /** Waits for the run that has been started. */
  async end(): Promise<RunEnd> {
    await this.outcome.and(this.page.locator('[data-busy="false"]')).waitFor({ state: 'attached' });
    const output = await this.page.locator('[role="log"]').textContent();
    return { outcome: (await this.outcome.textContent()) ?? '', output: output ?? '' };
  }

  async close(): Promise<void> {
    await this.page.context().close();
  }
}

export interface RunEnd {
  readonly outcome: string;
  readonly output: string;
}

export const SUCCESS = 'Exited with status 0';
