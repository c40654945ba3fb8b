import { DEFAULT_STANDARD } from './clang-flags.ts';
import { downloadToolchain, type DownloadProgress, type ToolchainContent, type ToolchainSource } from './download.ts';
import { memoryFiles, type SourceFiles } from './files.ts';
import { hashOf } from './hash.ts';
import { isToolchainPath, ROOT, SHIPPED_PRECOMPILED_HEADER } from './layout.ts';
import { Llvm } from './llvm.ts';
import { buildPrecompiledHeader, type HeaderVariant } from './precompiled-header.ts';
import { runTool, type ToolResult } from './run-tool.ts';

export type { ToolchainSource } from './download.ts';

export interface ToolInputs {
  /** By `scratchPath`. */
  readonly scratch?: Readonly<Record<string, string | Uint8Array>>;
  readonly userFiles?: SourceFiles;
}

/** clang and wasm-ld, with the headers and libraries that they use. */
export class Toolchain {
  private readonly llvm: Llvm;
  private readonly ownFiles: SourceFiles;
  /** One is enough to keep: they are large, and a project seldom changes its standard. */
  private lastBuiltHeader?: { readonly key: string; readonly bytes: Promise<Uint8Array | undefined> };

  constructor(
    private readonly content: ToolchainContent,
    private readonly cache?: ToolchainSource['cache'],
  ) {
    this.llvm = new Llvm(content.llvm);
    this.ownFiles = memoryFiles(content.files, ROOT);
  }

  static async load(source: ToolchainSource, onProgress?: DownloadProgress): Promise<Toolchain> {
    return new Toolchain(await downloadToolchain(source, onProgress), source.cache);
  }

  /** `args` start with the tool's name. */
  run(args: readonly string[], { scratch = {}, userFiles }: ToolInputs = {}): Promise<ToolResult> {
    const scratchFiles = memoryFiles(Object.entries(scratch), `${ROOT}/tmp`);
    const layersAt = (path: string): SourceFiles[] =>
      userFiles && !isToolchainPath(`${path}/`) ? [userFiles] : [scratchFiles, this.ownFiles];
    return runTool(this.llvm, args, {
      read: (path) =>
        layersAt(path).reduce<Uint8Array | undefined>((found, layer) => found ?? layer.read(path), undefined),
      isDirectory: (path) => layersAt(path).some((layer) => layer.isDirectory(path)),
    });
  }

  /** The toolchain's own files in a folder, by absolute path. */
  filesIn(directory: string): [string, Uint8Array][] {
    return [...this.content.files].filter(([path]) => path.startsWith(`${directory}/`));
  }

  /** Undefined when the headers do not compile that way: the user's own build then says why. */
  async precompiledHeader(variant: HeaderVariant): Promise<Uint8Array | undefined> {
    if (variant.standard === DEFAULT_STANDARD && variant.macros.length === 0)
      return this.ownFiles.read(SHIPPED_PRECOMPILED_HEADER);
    const key = `${await hashOf(this.content.identity, variant.standard, ...variant.macros)}.pch`;
    if (this.lastBuiltHeader?.key !== key) this.lastBuiltHeader = { key, bytes: this.findOrBuildHeader(key, variant) };
    return this.lastBuiltHeader.bytes;
  }

  private async findOrBuildHeader(key: string, variant: HeaderVariant): Promise<Uint8Array | undefined> {
    const cached = await this.cache?.get(key);
    if (cached) return cached;
    const { bytes } = await buildPrecompiledHeader(this, variant);
    if (bytes) await this.cache?.set(key, bytes);
    return bytes;
  }
}
