import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The Chromium that CHROMIUM_PATH names, and then those on the PATH. */
export function installedChromiums(): string[] {
  return [...[process.env.CHROMIUM_PATH ?? ''].filter((path) => existsSync(path)), ...findOnPath(NAMES)];
}

export function findOnPath(names: readonly string[]): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).filter((path) => existsSync(path));
}
