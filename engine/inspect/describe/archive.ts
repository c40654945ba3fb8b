import { archiveEntries } from '../../formats/archive.ts';
import type { ByteReader } from '../../formats/bytes.ts';
import { FORMATS } from '../../formats/signatures.ts';
import { quoted } from '../field-text.ts';
import type { Part } from '../tree-builder.ts';
import { describeHeld } from './contents.ts';

const TABLES = {
  'symbol-index': ['Symbol index', 'Tells a linker which member defines each host symbol. Kernels are not in it.'],
  'long-names': ['Long names', "The names that do not fit in a member's header."],
} as const;

export function describeArchive(part: Part, archive: ByteReader): void {
  const magic = archive.partAt(0, FORMATS.archive.magic.length, 'the header');
  part.field('magic', magic, quoted(magic.bytes), 'Marks an archive.');
  for (const { name, role, header, contents } of archiveEntries(archive)) {
    if (role === 'member') {
      const about = 'An object of the library. A link takes it, and its kernels, only if the program uses it.';
      describeHeld(part.add('member', name, contents, { about }).struct(header), contents);
    } else {
      const [label, about] = TABLES[role];
      part.add('part', label, contents, { about }).struct(header);
    }
  }
}
