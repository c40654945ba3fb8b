/**
 * The browser's copy of the site. Every file but the page has a hash of its content in its name, and the page names
 * all the others, so files of two versions can lie side by side and never be mixed. The copy is only ever a help:
 * where it is missing, full or broken, every method does nothing.
 */
export class SiteCache {
  private constructor(
    /** Ends with a slash. */
    readonly siteUrl: string,
    private readonly store: Cache | undefined,
  ) {}

  static async open(siteUrl: string): Promise<SiteCache> {
    // Several copies of the site may share an origin.
    return new SiteCache(siteUrl, await attempt(() => caches.open(`syclpad ${siteUrl}`)));
  }

  get isUsable(): boolean {
    return this.store !== undefined;
  }

  get(path: string): Promise<Response | undefined> {
    return attempt(() => this.store?.match(this.siteUrl + path, { ignoreVary: true }));
  }

  /** Says whether it was kept. */
  async keep(path: string, response: Response): Promise<boolean> {
    return (await attempt(() => this.store?.put(this.siteUrl + path, response).then(() => true))) ?? false;
  }

  /** Oldest first. */
  async paths(): Promise<string[]> {
    const requests = (await attempt(() => this.store?.keys())) ?? [];
    return requests.map(({ url }) => url.slice(this.siteUrl.length));
  }

  async remove(paths: readonly string[]): Promise<void> {
    for (const path of paths) await attempt(() => this.store?.delete(this.siteUrl + path, { ignoreVary: true }));
  }
}

export const PAGE_PATH = 'index.html';
export const ASSET_FOLDER = 'assets/';
export const TOOLCHAIN_FOLDER = 'toolchain/';
/** Not on the server: precompiled headers that this browser built. */
export const BUILT_FOLDER = 'built/';
export const SERVICE_WORKER_PATH = 'service-worker.js';
/** The element of the page that lists, as JSON, the paths of its version's other files. */
export const FILE_LIST_ID = 'site-files';

async function attempt<T>(useCache: () => Promise<T> | undefined): Promise<T | undefined> {
  try {
    return await useCache();
  } catch {
    return undefined;
  }
}
