/** The page's first script. Where the host does not isolate the page, it reloads once, through the service worker. */
import { installServiceWorker } from './service-worker.ts';

/** After this long the page starts as it is, with one thread, and the next visit is isolated. */
const PATIENCE_MS = 3000;

async function wouldReloadIsolate(): Promise<boolean> {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // If the last reload did not help, another will not.
  if (crossOriginIsolated || navigation?.type === 'reload' || navigator.serviceWorker.controller) return false;
  const timeOut = new Promise<boolean>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  return Promise.race([installServiceWorker(), timeOut]);
}

if (await wouldReloadIsolate().catch(() => false)) location.reload();
else void import('../main.tsx');
