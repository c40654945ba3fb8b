/** The kinds of file and of device code, and how their first bytes tell them apart. */
import { decodeBytewise, startsWith } from './bytes.ts';

export interface FormatInfo {
  /** Each character stands for one byte. */
  readonly magic?: string;
  /** For text: how it starts. */
  readonly opening?: RegExp;
  readonly title: string;
  /** Follows "a.o is". */
  readonly description: string;
  readonly extension: string;
  /** Why syclpad neither links nor inspects it. */
  readonly refusal?: string;
}

const NOT_LINUX = "which syclpad can neither inspect nor link: of native files it reads only Linux's";

export const FORMATS = {
  wasm: { magic: '\0asm', title: 'WebAssembly', description: 'a WebAssembly module', extension: 'wasm' },
  archive: { magic: '!<arch>\n', title: 'Archive', description: 'an archive', extension: 'a' },
  'thin-archive': {
    magic: '!<thin>\n',
    title: 'Thin archive',
    description: 'a thin archive',
    extension: 'a',
    refusal: "which holds only the paths of its members: use those files, or make it without ar's T",
  },
  bundle: {
    magic: '__CLANG_OFFLOAD_BUNDLE__',
    title: 'Offload bundle',
    description: 'an offload bundle',
    extension: 'bundle',
  },
  'compressed-bundle': {
    magic: 'CCOB',
    title: 'Compressed bundle',
    description: 'a compressed offload bundle',
    extension: 'bundle',
  },
  'text-bundle': {
    opening: /^\s*(;|#|\/\/) __CLANG_OFFLOAD_BUNDLE____START__ /,
    title: 'Text bundle',
    description: 'an offload bundle of text',
    extension: 'txt',
  },
  'offload-binary': {
    magic: '\x10\xff\x10\xad',
    title: 'Offload binary',
    description: 'an LLVM offload binary',
    extension: 'offload',
  },
  elf: { magic: '\x7fELF', title: 'ELF', description: 'a native ELF file', extension: 'elf' },
  cubin: { title: 'Cubin', description: "an NVIDIA GPU's machine code", extension: 'cubin' },
  fatbin: { magic: '\x50\xed\x55\xba', title: 'Fatbin', description: 'a CUDA fatbin', extension: 'fatbin' },
  spirv: { magic: '\x03\x02\x23\x07', title: 'SPIR-V', description: 'a SPIR-V module', extension: 'spv' },
  'llvm-bc': { magic: 'BC\xc0\xde', title: 'LLVM bitcode', description: 'LLVM bitcode', extension: 'bc' },
  'wrapped-bitcode': {
    magic: '\xde\xc0\x17\x0b',
    title: 'Wrapped bitcode',
    description: 'LLVM bitcode',
    extension: 'bc',
  },
  'llvm-ir': {
    opening: /^\s*(; ModuleID = |; syclpad device code |source_filename = "|target (datalayout|triple) = ")/,
    title: 'LLVM IR',
    description: 'LLVM IR',
    extension: 'll',
  },
  ptx: { opening: /^(\s|\/\/.*\r?\n)*\.version \d/, title: 'PTX', description: 'PTX', extension: 'ptx' },
  wgsl: { title: 'WGSL', description: 'a WGSL shader', extension: 'wgsl' },
  'opencl-c': { title: 'OpenCL C', description: 'OpenCL C', extension: 'cl' },
  zstd: { magic: '\x28\xb5\x2f\xfd', title: 'zstd', description: 'data compressed with zstd', extension: 'zst' },
  'mach-o': {
    magic: '\xcf\xfa\xed\xfe',
    title: 'Mach-O',
    description: 'a native Mach-O file',
    extension: 'o',
    refusal: NOT_LINUX,
  },
  coff: { magic: '\x64\x86', title: 'COFF', description: 'a native COFF file', extension: 'obj', refusal: NOT_LINUX },
  pe: { magic: 'MZ\x90\0', title: 'PE', description: 'a native Windows file', extension: 'exe', refusal: NOT_LINUX },
  none: { title: 'No code', description: 'empty', extension: 'bin' },
  unknown: { title: 'Data', description: 'of no known format', extension: 'bin' },
} as const satisfies Record<string, FormatInfo>;

export type Format = keyof typeof FORMATS;

const KNOWN = Object.entries(FORMATS) as [Format, FormatInfo][];
const OPENING_BYTES = 4096;

/** The format of a binary file. */
export function signatureOf(bytes: Uint8Array): Format | undefined {
  return KNOWN.find(([, { magic }]) => magic !== undefined && startsWith(bytes, magic))?.[0];
}

/** The format of a binary file, or of text that a toolchain wrote. */
export function formatOf(bytes: Uint8Array): Format | undefined {
  const head = decodeBytewise(bytes.slice(0, OPENING_BYTES));
  return signatureOf(bytes) ?? KNOWN.find(([, { opening }]) => opening?.test(head))?.[0];
}

/** Whether a file is a toolchain's output, which the Bundle pane opens, as against a source or a program's data. */
export function isInspectable(bytes: Uint8Array): boolean {
  const format = formatOf(bytes);
  return format !== undefined && format !== 'zstd';
}
