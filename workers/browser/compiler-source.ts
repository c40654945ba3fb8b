import { messageOf } from '../../engine/expect.ts';
import { MANIFEST_NAME, type ToolchainSource } from '../../engine/toolchain/download.ts';
import { BUILD_LIMITS } from '../../engine/toolchain/limits.ts';
import { BUILT_FOLDER, SiteCache, TOOLCHAIN_FOLDER } from '../site/site-cache.ts';
import { Brotli } from './brotli.ts';

/** Built into the worker, so that a page never meets another version's toolchain. */
declare const TOOLCHAIN_MANIFEST: string;

/** The toolchain beside the page, kept in the browser so that a second visit downloads none of it. */
export class HostedToolchain implements ToolchainSource {
  private readonly opened: string[] = [];
  private readonly brotli = new Brotli();

  private constructor(private readonly copy: SiteCache) {}

  static async at(toolchainUrl: string): Promise<HostedToolchain> {
    return new HostedToolchain(await SiteCache.open(new URL('..', toolchainUrl).href));
  }

  readonly decompressor: ToolchainSource['decompressor'] = () => this.brotli.decompressor();

  readonly cache = {
    get: async (key: string): Promise<Uint8Array | undefined> => {
      const response = await this.copy.get(BUILT_FOLDER + key);
      return response?.bytes().catch(() => undefined);
    },
    set: async (key: string, bytes: Uint8Array): Promise<void> => {
      const built = (await this.copy.paths()).filter((path) => path.startsWith(BUILT_FOLDER));
      await this.copy.remove(built.slice(0, 1 - BUILD_LIMITS.keptHeaders));
      await this.copy.keep(BUILT_FOLDER + key, new Response(bytes.slice()));
    },
  };

  async open(fileName: string): Promise<ReadableStream<Uint8Array>> {
    const { body } = fileName === MANIFEST_NAME ? new Response(TOOLCHAIN_MANIFEST) : await this.pack(fileName);
    if (!body) throw new Error(`${fileName} is empty`);
    return body;
  }

  /** After a load. Its `cache` goes on working. */
  close(): void {
    this.brotli.close();
  }

  /** After a failed load, which a damaged copy may have caused. */
  forget(): Promise<void> {
    return this.copy.remove(this.opened);
  }

  private async pack(fileName: string): Promise<Response> {
    const { copy } = this;
    const path = TOOLCHAIN_FOLDER + fileName;
    this.opened.push(path);
    const known = await copy.get(path);
    if (known) return known;

    const cache = copy.isUsable ? 'no-store' : 'default';
    const response = await fetch(copy.siteUrl + path, { cache }).catch((error: unknown) => {
      throw new Error(`the download of ${fileName} failed (${messageOf(error)})`);
    });
    if (!response.ok) {
      const hint = response.status === 404 ? '; if the site has just been updated, reload the page' : '';
      throw new Error(`the server answered ${response.status} for ${response.url}${hint}`);
    }
    if (!copy.isUsable) return response;
    // It ends only once it is kept, or the page would find it missing and download it again for offline use.
    const kept = copy.keep(path, response.clone());
    return new Response(response.body?.pipeThrough(new TransformStream({ flush: () => kept.then(() => undefined) })));
  }
}
