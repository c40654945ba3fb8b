import { languageFlags } from './clang-flags.ts';
import { scratchPath, SYCL_INCLUDE } from './layout.ts';
import type { Toolchain } from './toolchain.ts';

/** Everything that a precompiled header depends on, besides the toolchain. */
export interface HeaderVariant {
  readonly standard: string;
  /** `NAME=VALUE`, for the macros that configure the standard library. */
  readonly macros: readonly string[];
}

export async function buildPrecompiledHeader(
  toolchain: Toolchain,
  { standard, macros }: HeaderVariant,
  header = `${SYCL_INCLUDE}/sycl/detail/precompiled.hpp`,
): Promise<{ bytes: Uint8Array | undefined; messages: string }> {
  const output = scratchPath('out.pch');
  const result = await toolchain.run([
    ...languageFlags('c++', standard),
    ...macros.map((macro) => `-D${macro}`),
    ...['-emit-pch', '-fpch-instantiate-templates', '-o', output, '-x', 'c++-header', header],
  ]);
  return {
    bytes: result.succeeded ? result.outputs.get(output) : undefined,
    messages: result.messages + (result.crash ?? ''),
  };
}
