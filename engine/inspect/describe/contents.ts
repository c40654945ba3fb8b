/** Hands each stretch of a file to the parser for its format. */
import { errorAt } from '../../diagnostic.ts';
import type { ByteReader } from '../../formats/bytes.ts';
import type { Compression } from '../../formats/decompress.ts';
import { type Format, type FormatInfo, formatOf, FORMATS } from '../../formats/signatures.ts';
import { zstdContentSize } from '../../formats/zstd.ts';
import { hexBytes } from '../field-text.ts';
import { INSPECT_LIMITS } from '../limits.ts';
import { type Part, plainSpan } from '../tree-builder.ts';
import { describeArchive } from './archive.ts';
import { describeBitcode, describeWrappedBitcode } from './bitcode.ts';
import { describeBundle, describeCompressedBundle, describeTextBundle } from './bundle.ts';
import { deviceOfElf } from './device-elf.ts';
import { describeElf } from './elf.ts';
import { describeFatbins } from './fatbin.ts';
import { describeOffloadBinaries } from './offload-binary.ts';
import { describeSpirv } from './spirv.ts';
import { describeLlvmText, describePtx, describeWgsl } from './text-code.ts';
import { describeWasm } from './wasm.ts';

type Describer = (part: Part, bytes: ByteReader) => void;

/** A function, since the parsers of containers import this file in turn. */
function describerOf(format: Format): Describer | undefined {
  const describers: Partial<Record<Format, Describer>> = {
    archive: describeArchive,
    bundle: describeBundle,
    'compressed-bundle': describeCompressedBundle,
    'text-bundle': describeTextBundle,
    'offload-binary': describeOffloadBinaries,
    fatbin: describeFatbins,
    elf: describeElf,
    cubin: describeElf,
    wasm: describeWasm,
    spirv: describeSpirv,
    'llvm-bc': describeBitcode,
    'wrapped-bitcode': describeWrappedBitcode,
    'llvm-ir': describeLlvmText,
    ptx: describePtx,
    wgsl: describeWgsl,
    zstd: (part, bytes) => describeCompressed(part, 'zstd', bytes, zstdContentSize(bytes)),
  };
  return describers[format];
}

const DEVICE_CODE: readonly Format[] = ['spirv', 'llvm-bc', 'wrapped-bitcode', 'llvm-ir', 'ptx', 'wgsl', 'zstd'];

function identify({ bytes }: ByteReader): Format {
  const format = formatOf(bytes) ?? (bytes.length === 0 ? 'none' : 'unknown');
  return format === 'elf' && deviceOfElf(bytes) === 'nvptx64' ? 'cubin' : format;
}

/** The file that the user named, which unlike its parts must be of a kind that we know. */
export function describeFile(part: Part, file: ByteReader): void {
  const format = file.fileName.endsWith('.wgsl') ? 'wgsl' : identify(file);
  if (format === 'none') throw errorAt('unknown-file', `${file.fileName} is empty: there is nothing at offset 0`);
  if (format === 'unknown') {
    const found = `the bytes at offset 0 are ${hexBytes(file.bytes.subarray(0, 8))}`;
    throw errorAt(
      'unknown-file',
      `${file.fileName} is damaged, or is not an object, an archive, an executable, a bundle or device code: ${found}`,
    );
  }
  describeHeld(part, file, format);
}

/** The contents of a file or of a member: a container, or bare device code, which then is its one image. */
export function describeHeld(part: Part, bytes: ByteReader, format = identify(bytes)): void {
  const { refusal, description, title }: FormatInfo = FORMATS[format];
  if (refusal) {
    part.learn({ summary: title }).attempt(() => {
      throw errorAt('unknown-file', `${part.label} is ${description}, ${refusal}`);
    });
  } else if (DEVICE_CODE.includes(format) || deviceOfElf(bytes.bytes)) {
    describeContents(
      part.learn({ content: { format, span: plainSpan(bytes) } }).add('image', 'Image', bytes),
      bytes,
      format,
    );
  } else describeContents(part, bytes, format);
}

/** Makes `bytes` the content of `part`, and gives it their fields and children. */
export function describeContents(part: Part, bytes: ByteReader, format = identify(bytes)): void {
  part.learn({ content: { format, span: plainSpan(bytes) } });
  if (part.nesting > INSPECT_LIMITS.nesting) {
    throw part.survey.exceeded(`at offset ${bytes.start} it nests more than ${INSPECT_LIMITS.nesting} containers`);
  }
  part.survey.countBytes(bytes.bytes.length);
  part.attempt(() => describerOf(format)?.(part, bytes.from(0, FORMATS[format].description)));
}

/** What is decompressed becomes a child, with bytes of its own, and is what `part` is extracted as. */
export function describeCompressed(
  part: Part,
  method: Compression,
  data: ByteReader,
  size: number,
  format?: Format,
): void {
  const bytes = part.survey.decompress(method, data, size);
  const inner = addDecompressed(part, method, bytes);
  describeContents(inner, bytes, format);
  const { content, builtFor } = inner.facts;
  part.learn({ content, builtFor: part.facts.builtFor ?? builtFor, summary: `stored with ${method}` });
}

export function addDecompressed(part: Part, method: Compression, bytes: ByteReader): Part {
  return part.add('part', 'Decompressed', bytes, {
    about: `What the ${method} data holds. These bytes are not in the file, so their offsets count from their own start.`,
  });
}
