/** Keeps this version of the site in the browser, whole, so that it works with no network. */
import { create } from 'zustand';
import { BUILT_FOLDER, FILE_LIST_ID, PAGE_PATH, SiteCache } from '../../workers/site/site-cache.ts';
import { useCompiler } from '../state/compiler.ts';
import { isBusy, useRun } from '../state/run.ts';
import { installServiceWorker } from './service-worker.ts';

export const useOffline = create<{ readonly isReady: boolean }>(() => ({ isReady: false }));

const SITE_URL = new URL('.', document.baseURI).href;
const LOCK_PREFIX = `syclpad files of ${SITE_URL} `;
/** From when the compiler is warm. */
const PATIENCE_MS = 5000;

export function prepareForOffline(): void {
  const list = document.getElementById(FILE_LIST_ID)?.textContent;
  if (!list || !isSecureContext) return;
  // Held for the tab's life. Its name tells other tabs which files this one may still ask for.
  navigator.locks.request(LOCK_PREFIX + list, { mode: 'shared' }, () => new Promise(() => undefined)).catch(ignore);
  whenLineIsFree()
    .then(() => keepSite(list))
    .catch(ignore);
}

/** After the compiler has arrived, and on a first visit after the first run too, unless the visitor is in no hurry. */
async function whenLineIsFree(): Promise<void> {
  const copy = await SiteCache.open(SITE_URL);
  let mayStart = (await copy.get(PAGE_PATH)) !== undefined;
  return new Promise((resolve) => {
    const review = (hasWaited = false): void => {
      const { kind } = useCompiler.getState().status;
      mayStart ||= hasWaited;
      if (mayStart && (kind === 'warming' || kind === 'ready') && !isBusy(useRun.getState())) resolve();
    };
    useRun.subscribe((_run, before) => review(isBusy(before)));
    useCompiler.subscribe(({ status }) => {
      if (status.kind === 'ready') setTimeout(review, PATIENCE_MS, true);
      review();
    });
    review();
  });
}

/** The page works without the copy, and the next visit tries again. */
const ignore = (): undefined => undefined;

async function keepSite(list: string): Promise<void> {
  if (!(await installServiceWorker())) return;
  const copy = await SiteCache.open(SITE_URL);
  const kept = new Set(await copy.paths());
  for (const path of JSON.parse(list) as string[]) {
    if (kept.has(path)) continue;
    const response = await fetch(SITE_URL + path);
    if (!response.ok || !(await copy.keep(path, response))) return;
  }
  // The page goes in last, since it is what makes this version the one that opens offline.
  const page = await (await fetch(SITE_URL + PAGE_PATH, { cache: 'no-cache' })).text();
  const headers = { 'Content-Type': 'text/html; charset=utf-8' };
  if (!page.includes(list) || !(await copy.keep(PAGE_PATH, new Response(page, { headers })))) return;
  await removeUnusedFiles(copy, list);
  useOffline.setState({ isReady: true });
}

async function removeUnusedFiles(copy: SiteCache, ownList: string): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const lists = held.flatMap(({ name = '' }) => (name.startsWith(LOCK_PREFIX) ? name.slice(LOCK_PREFIX.length) : []));
  const used = new Set([PAGE_PATH, ...[ownList, ...lists].flatMap((list) => JSON.parse(list) as string[])]);
  await copy.remove((await copy.paths()).filter((path) => !used.has(path) && !path.startsWith(BUILT_FOLDER)));
}
