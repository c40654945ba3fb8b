import { decodeText } from '../formats/bytes.ts';
import { SYCL_INCLUDE } from '../toolchain/layout.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';

/** The names of `sycl::aspect` values, read from the header that numbers them. */
export function aspectNames(toolchain: Toolchain, values: readonly number[]): string[] {
  if (values.length === 0) return [];
  const headers = toolchain.filesIn(SYCL_INCLUDE).map(([, bytes]) => decodeText(bytes));
  const [, body = ''] = /enum class aspect\b[^{;]*\{([^}]*)\}/.exec(headers.join('\n')) ?? [];
  const names = body.replace(/\/\/.*/g, '').match(/\w+/g) ?? [];
  return values.map((value) => names[value] ?? String(value));
}
