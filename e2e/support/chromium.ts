import type { LaunchOptions } from '@playwright/test';
import { installedChromiums } from '../../workers/node/chromium.ts';

/** Where there is no GPU, this gives WebGPU on SwiftShader. */
export const WITH_WEBGPU = '--enable-unsafe-webgpu';
/** For a page that builds only once or twice, and would spend most of its time optimising clang. */
export const BRIEF_VISIT = '--js-flags=--wasm-lazy-validation --wasm-tiering-budget=2000000000';
/**
 * Chromium renders its address bar's two pop-ups for each new profile, which costs half as much as our page. This
 * replaces Playwright's own list, and so repeats the names that keep the browser quiet and its tests steady.
 */
export const WITHOUT_ADDRESS_BAR =
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,' +
  'AimEnabled,DestroyProfileOnBrowserClose,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding';

/** With no Chromium installed, Playwright's own runs. */
export function launchOptions(args = [WITH_WEBGPU]): LaunchOptions {
  const [executablePath] = installedChromiums();
  return executablePath === undefined ? { channel: 'chromium', args } : { executablePath, args };
}
