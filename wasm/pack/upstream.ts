/** The parts of the `@yowasp/clang` package that we ship. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseTar } from 'nanotar';
import { adaptLlvm } from './adapt-llvm.ts';
import { product, type Product, readScripts, REPOSITORY } from './build-cache.ts';

const PACKAGE = join(REPOSITORY, 'node_modules/@yowasp/clang');

/** Leaves out other processors' intrinsics, GPU wrappers, sanitizers, shared libraries and C++03. */
export const SHIPPED_FILES =
  /^include\/(c\+\+\/v1\/(?!__cxx03)|wasm32-wasip1\/|(__std|__float|std|float|limits|inttypes|iso646|tgmath|unwind|wasm_simd128)[^/]*$)|^lib\/.*(\.a|crt1-command\.o)$(?<!profile\.a)/;

export function readUpstreamIdentity(): Promise<Uint8Array> {
  return readFile(join(PACKAGE, 'package.json'));
}

const ADAPTERS = ['adapt-llvm', 'llvm-code', 'llvm-stacks', 'recursive-functions'];

export const LLVM: Product = await product(
  'clang.wasm',
  [await readUpstreamIdentity(), ...readScripts(...ADAPTERS.map((name) => `wasm/pack/${name}.ts`))],
  async () => adaptLlvm(await readFile(join(PACKAGE, 'gen/llvm.core.wasm'))),
);

/** By path under the toolchain's root, with all libraries in one folder. */
export async function readSysroot(): Promise<Map<string, Uint8Array>> {
  const archive = new Uint8Array(await readFile(join(PACKAGE, 'gen/llvm-resources.tar')));
  const entries = parseTar(archive).filter(({ name, type }) => type === 'file' && SHIPPED_FILES.test(name));
  return new Map(entries.map(({ name, data }) => [name.replace(/^lib\/[^/]+/, 'lib'), data ?? new Uint8Array()]));
}
