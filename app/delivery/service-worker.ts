import { SERVICE_WORKER_PATH } from '../../workers/site/site-cache.ts';

/** Says whether one is active. A page in a frame, on plain HTTP or with storage disabled goes without. */
export async function installServiceWorker(): Promise<boolean> {
  if (import.meta.env.DEV || window.top !== window) return false;
  try {
    await navigator.serviceWorker.register(SERVICE_WORKER_PATH);
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    return false;
  }
}
