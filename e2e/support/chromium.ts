import type { LaunchOptions } from '@playwright/test';
import { installedChromiums } from '../../workers/node/chromium.ts';

/** Where there is no GPU, the flag gives WebGPU on SwiftShader. With no Chromium installed, Playwright's own runs. */
export function launchOptions(args = ['--enable-unsafe-webgpu']): LaunchOptions {
  const [executablePath] = installedChromiums();
  return executablePath === undefined ? { channel: 'chromium', args } : { executablePath, args };
}
