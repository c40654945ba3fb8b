import { parseTar } from 'nanotar';
import * as v from 'valibot';
import { fromColumns } from './columns/restore.ts';
import { ROOT, SHIPPED_PRECOMPILED_HEADER } from './layout.ts';

/** Where the packed toolchain comes from. File names other than the manifest's hold a hash of their content. */
export interface ToolchainSource {
  open(fileName: string): Promise<ReadableStream<Uint8Array>>;
  /** Makes a Brotli decoder. */
  readonly decompressor: () => ReadableWritablePair<Uint8Array, Uint8Array>;
  /** Keeps the precompiled headers that are built on demand. */
  readonly cache?: {
    get(key: string): Promise<Uint8Array | undefined>;
    set(key: string, bytes: Uint8Array): Promise<void>;
  };
}

export type DownloadProgress = (loaded: number, total: number) => void;

export const MANIFEST_NAME = 'manifest.json';

/** A Brotli file, which we unpack ourselves so that a host need not compress. */
const packSchema = v.object({ name: v.string(), size: v.number() });
const manifestSchema = v.object({
  version: v.literal(1),
  llvm: packSchema,
  header: packSchema,
  archives: v.array(packSchema),
});

export type Pack = v.InferOutput<typeof packSchema>;
export type Manifest = v.InferOutput<typeof manifestSchema>;

export function packsOf({ llvm, header, archives }: Manifest): Pack[] {
  return [llvm, header, ...archives];
}

export interface ToolchainContent {
  /** Changes whenever any part does. */
  readonly identity: string;
  readonly llvm: WebAssembly.Module;
  /** By absolute path. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

export async function downloadToolchain(
  source: ToolchainSource,
  onProgress?: DownloadProgress,
): Promise<ToolchainContent> {
  const manifest = v.parse(manifestSchema, await new Response(await source.open(MANIFEST_NAME)).json());
  const packs = packsOf(manifest);
  const total = packs.reduce((sum, pack) => sum + pack.size, 0);
  let loaded = 0;

  const unpack = async (pack: Pack): Promise<ReadableStream<Uint8Array>> => {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        loaded += chunk.length;
        onProgress?.(loaded, total);
        controller.enqueue(chunk);
      },
    });
    return (await source.open(pack.name)).pipeThrough(counter).pipeThrough(source.decompressor());
  };
  const read = async (pack: Pack): Promise<Uint8Array> =>
    new Uint8Array(await new Response(await unpack(pack)).arrayBuffer());
  const readArchive = async (pack: Pack): Promise<(readonly [string, Uint8Array])[]> => {
    const entries = parseTar(await read(pack));
    return entries.map(({ name, data }) => [`${ROOT}/${name}`, data ?? new Uint8Array()] as const);
  };
  const compile = async (pack: Pack): Promise<WebAssembly.Module> =>
    WebAssembly.compileStreaming(new Response(await unpack(pack), { headers: { 'Content-Type': 'application/wasm' } }));

  const [llvm, header, ...archives] = await Promise.all([
    compile(manifest.llvm),
    read(manifest.header).then(fromColumns),
    ...manifest.archives.map(readArchive),
  ]);
  const files = new Map(archives.flat()).set(SHIPPED_PRECOMPILED_HEADER, header);
  return { identity: packs.map((pack) => pack.name).join(' '), llvm, files };
}
