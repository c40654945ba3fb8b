import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { LaunchOptions } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The Chromium that CHROMIUM_PATH names, or one on the PATH. Undefined leaves it to Playwright's own. */
export function installedChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM_PATH ?? candidates.find((path) => existsSync(path));
}

/** Where there is no GPU, the flag gives WebGPU on SwiftShader. */
export function launchOptions(args = ['--enable-unsafe-webgpu']): LaunchOptions {
  const executablePath = installedChromium();
  return executablePath === undefined ? { channel: 'chromium', args } : { executablePath, args };
}
