/** Tells the kinds of binary file apart by their first bytes. */
import { startsWith } from './bytes.ts';

/** Each character of a magic number stands for one byte. */
export const SIGNATURES = {
  wasm: { magic: '\0asm', description: 'a WebAssembly module' },
  archive: { magic: '!<arch>\n', description: 'an archive' },
  'thin-archive': { magic: '!<thin>\n', description: 'a thin archive' },
  bundle: { magic: '__CLANG_OFFLOAD_BUNDLE__', description: 'an offload bundle' },
  'compressed-bundle': { magic: 'CCOB', description: 'a compressed offload bundle' },
  'offload-binary': { magic: '\x10\xff\x10\xad', description: 'an LLVM offload binary' },
  elf: { magic: '\x7fELF', description: 'a native ELF file' },
  fatbin: { magic: '\x50\xed\x55\xba', description: 'a CUDA fatbin' },
  spirv: { magic: '\x03\x02\x23\x07', description: 'a SPIR-V module' },
  'llvm-bc': { magic: 'BC\xc0\xde', description: 'LLVM bitcode' },
  'wrapped-bitcode': { magic: '\xde\xc0\x17\x0b', description: 'LLVM bitcode' },
  zstd: { magic: '\x28\xb5\x2f\xfd', description: 'data compressed with zstd' },
  'mach-o': { magic: '\xcf\xfa\xed\xfe', description: 'a native Mach-O file' },
  coff: { magic: '\x64\x86', description: 'a native COFF file' },
  windows: { magic: 'MZ\x90\0', description: 'a native Windows file' },
} as const;

export type Signature = keyof typeof SIGNATURES;

export function signatureOf(bytes: Uint8Array): Signature | undefined {
  return (Object.keys(SIGNATURES) as Signature[]).find((name) => startsWith(bytes, SIGNATURES[name].magic));
}

/** Whether a file is a toolchain's output, which the Bundle pane opens, as against a source or a program's data. */
export function isInspectable(bytes: Uint8Array): boolean {
  const signature = signatureOf(bytes);
  return signature !== undefined && signature !== 'zstd';
}
