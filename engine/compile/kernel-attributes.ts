/**
 * Upstream clang does not know SYCL's kernel attributes, and lets none of its own stand where they do on a lambda. So it
 * reads the user's files with those respelt as macros for `annotate`, byte for byte as long, which keeps every column.
 */
import { decodeBytewise } from '../formats/bytes.ts';
import { COMMENT_OR_LITERAL } from '../source/literals.ts';
import type { SourceFiles } from '../toolchain/files.ts';

export const REQUIRED_SUB_GROUP_SIZE = 'sycl.reqd_sub_group_size';
export const REQUIRED_WORK_GROUP_SIZE = 'sycl.reqd_work_group_size';
export const REQUIRED_ASPECTS = 'sycl.device_has';

export const KERNEL_ATTRIBUTE_FLAGS = [
  `-D__sycl_sub_group(...)=__attribute__((annotate("${REQUIRED_SUB_GROUP_SIZE}", __VA_ARGS__)))`,
  `-D__sycl_work_group(...)=__attribute__((annotate("${REQUIRED_WORK_GROUP_SIZE}", __VA_ARGS__)))`,
  `-D__sycl_has(...)=__attribute__((annotate("${REQUIRED_ASPECTS}", ##__VA_ARGS__)))`,
  '-D__sycl_hint(...)=',
];

const MACROS: Readonly<Record<string, string>> = {
  reqd_sub_group_size: '__sycl_sub_group',
  intel_reqd_sub_group_size: '__sycl_sub_group',
  reqd_work_group_size: '__sycl_work_group',
  device_has: '__sycl_has',
  work_group_size_hint: '__sycl_hint',
  vec_type_hint: '__sycl_hint',
  max_work_group_size: '__sycl_hint',
  kernel_args_restrict: '',
};

const NAME = String.raw`(?:sycl|intel|cl)::(${Object.keys(MACROS).join('|')})\b`;
const ATTRIBUTE = String.raw`${NAME}(\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))?`;
/** Comments and literals are matched so that they are passed over. */
const SPECIFIER = new RegExp(String.raw`${COMMENT_OR_LITERAL}|\[\[\s*${ATTRIBUTE}(?:\s*,\s*${ATTRIBUTE})*\s*\]\]`, 'g');

export function withKernelAttributes(files: SourceFiles): SourceFiles {
  return {
    workingDirectory: files.workingDirectory,
    isDirectory: (path) => files.isDirectory(path),
    read(path) {
      const bytes = files.read(path);
      return bytes && respell(bytes);
    },
  };
}

function respell(bytes: Uint8Array): Uint8Array {
  const text = decodeBytewise(bytes);
  if (!new RegExp(NAME).test(text)) return bytes;
  const result = new Uint8Array(bytes);
  const overwrite = (at: number, length: number, replacement: string): void => {
    result.set(new TextEncoder().encode(replacement.padStart(length)), at);
  };
  for (const { 0: specifier, index: start } of text.matchAll(SPECIFIER)) {
    if (!specifier.startsWith('[[')) continue;
    const parts = new RegExp(String.raw`${ATTRIBUTE}|\[\[|\]\]|,`, 'g');
    for (const { 0: part, 1: name = '', 2: parameters = '', index } of specifier.matchAll(parts)) {
      overwrite(start + index, part.length - parameters.length, MACROS[name] ?? '');
    }
  }
  return result;
}
