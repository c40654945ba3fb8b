import { messageOf } from '../../engine/expect.ts';
import { MANIFEST_NAME, type ToolchainSource } from '../../engine/toolchain/download.ts';

const BUILT_FOLDER = 'built/';
/** Each precompiled header takes tens of megabytes. */
const MAX_BUILT_HEADERS = 4;

/**
 * The toolchain beside the page, kept in the Cache API so that a second visit downloads only the manifest. The cache
 * only saves time: where it is missing, full or broken, everything works without it.
 */
export class HostedToolchain implements ToolchainSource {
  private constructor(
    private readonly baseUrl: string,
    private readonly store: Cache | undefined,
  ) {}

  static async at(baseUrl: string): Promise<HostedToolchain> {
    return new HostedToolchain(baseUrl, await attempt(() => caches.open(cacheName(baseUrl))));
  }

  readonly cache = {
    get: (key: string): Promise<Uint8Array | undefined> =>
      attempt(async () => {
        const response = await this.stored(BUILT_FOLDER + key);
        return response && new Uint8Array(await response.arrayBuffer());
      }),
    set: async (key: string, bytes: Uint8Array): Promise<void> => {
      const built = (await this.storedNames()).filter((name) => name.startsWith(BUILT_FOLDER));
      await this.remove(built.slice(0, 1 - MAX_BUILT_HEADERS));
      await this.keep(BUILT_FOLDER + key, new Response(bytes.slice()));
    },
  };

  async open(fileName: string): Promise<ReadableStream<Uint8Array>> {
    const response = fileName === MANIFEST_NAME ? await this.manifest() : await this.hashedFile(fileName);
    if (!response.body) throw new Error(`${fileName} is empty`);
    return response.body;
  }

  /** After a failed load, which a damaged copy may have caused. */
  async forget(): Promise<void> {
    await attempt(() => caches.delete(cacheName(this.baseUrl)));
  }

  private async manifest(): Promise<Response> {
    const known = await this.stored(MANIFEST_NAME);
    let text: string;
    try {
      text = await (await this.download(MANIFEST_NAME)).text();
    } catch (error) {
      if (known) return known;
      throw error;
    }
    if (text !== (await attempt(() => known?.text()))) {
      await this.remove((await this.storedNames()).filter((name) => !text.includes(name)));
      await this.keep(MANIFEST_NAME, new Response(text));
    }
    return new Response(text);
  }

  private async hashedFile(fileName: string): Promise<Response> {
    const known = await this.stored(fileName);
    if (known) return known;
    const response = await this.download(fileName);
    if (this.store) void this.keep(fileName, response.clone());
    return response;
  }

  private async download(fileName: string): Promise<Response> {
    const cache = fileName === MANIFEST_NAME ? 'no-cache' : this.store ? 'no-store' : 'default';
    const response = await fetch(this.baseUrl + fileName, { cache }).catch((error: unknown) => {
      throw new Error(`the download of ${fileName} failed (${messageOf(error)})`);
    });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${response.url}`);
    return response;
  }

  private stored(name: string): Promise<Response | undefined> {
    return attempt(() => this.store?.match(this.baseUrl + name));
  }

  /** Oldest first. */
  private async storedNames(): Promise<string[]> {
    const requests = (await attempt(() => this.store?.keys())) ?? [];
    return requests.map(({ url }) => url.slice(this.baseUrl.length));
  }

  private keep(name: string, response: Response): Promise<void> {
    return attempt(() => this.store?.put(this.baseUrl + name, response));
  }

  private async remove(names: readonly string[]): Promise<void> {
    for (const name of names) await attempt(() => this.store?.delete(this.baseUrl + name));
  }
}

/** Several copies of the site may share an origin. */
function cacheName(baseUrl: string): string {
  return `syclpad ${baseUrl}`;
}

async function attempt<T>(useCache: () => Promise<T> | undefined): Promise<T | undefined> {
  try {
    return await useCache();
  } catch {
    return undefined;
  }
}
