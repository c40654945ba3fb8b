import type { ByteReader } from '../../formats/bytes.ts';
import { ENTRY_KIND, type FatbinEntry, FLAG, readFatbin } from '../../formats/fatbin.ts';
import type { Part } from '../tree-builder.ts';
import { describeCompressed, describeContents } from './contents.ts';
import { suggestTarget } from './targets.ts';

const ABOUT = {
  fatbin: "NVIDIA's container. The driver takes the cubin that suits the card, or else compiles the PTX.",
  ptx: 'Portable assembly, which the driver compiles for this architecture or any later one.',
  cubin: "Machine code for one architecture. Only NVIDIA's nvdisasm can disassemble it.",
};

/** A section of a CUDA program holds several, one after another. */
export function describeFatbins(part: Part, section: ByteReader): void {
  do {
    const { header, entries } = readFatbin(section);
    const isAlone = header.bytes.start === section.start && header.values.size >= section.remaining;
    const fatbin = (isAlone ? part : part.add('bundle', 'Fatbin', header.bytes))
      .learn({ about: ABOUT.fatbin })
      .struct(header);
    for (const entry of entries) {
      if (!isAlone) fatbin.cover(entry.payload);
      suggestTarget(part, { target: 'nvptx64', architecture: entry.architecture });
      describeEntry(fatbin, entry);
    }
  } while (section.skipZeros());
}

function describeEntry(fatbin: Part, { header, architecture, payload }: FatbinEntry): void {
  const { kind, flags, compressedSize, uncompressedSize } = header.values;
  const format = kind === ENTRY_KIND.ptx ? 'ptx' : kind === ENTRY_KIND.cubin ? 'cubin' : undefined;
  const builtFor = { target: 'nvptx64', architecture };
  const entry = fatbin.add('image', 'Image', payload, { builtFor, about: format && ABOUT[format] }).struct(header);
  const method = flags & FLAG.zstd ? 'zstd' : flags & FLAG.lz4 ? 'lz4' : undefined;
  entry.attempt(() => {
    if (method)
      describeCompressed(
        entry,
        method,
        payload.partAt(0, compressedSize, 'the compressed code'),
        uncompressedSize,
        format,
      );
    else describeContents(entry, payload, format);
  });
}
