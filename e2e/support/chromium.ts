import type { LaunchOptions } from '@playwright/test';
import { installedChromiums } from '../../workers/node/chromium.ts';

/** Where there is no GPU, this gives WebGPU on SwiftShader. */
export const WITH_WEBGPU = '--enable-unsafe-webgpu';
/** For a page that builds only once or twice, and would spend most of its time optimising clang. */
export const BRIEF_VISIT = '--js-flags=--wasm-lazy-validation --wasm-tiering-budget=2000000000';

/** With no Chromium installed, Playwright's own runs. */
export function launchOptions(args = [WITH_WEBGPU]): LaunchOptions {
  const [executablePath] = installedChromiums();
  return executablePath === undefined ? { channel: 'chromium', args } : { executablePath, args };
}
