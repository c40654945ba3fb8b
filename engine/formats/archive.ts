/** Static libraries, as GNU ar, llvm-ar and BSD ar write them. */
import { type ByteReader, decodeText } from './bytes.ts';
import { FORMATS } from './signatures.ts';
import { fieldOf, layout, readStruct, type Struct } from './struct.ts';

export const ARCHIVE_MAGIC = FORMATS.archive.magic;
const SYMBOL_INDEX = /^(\/|\/SYM64\/|__\.SYMDEF.*)$/;
const LONGEST_NAME = 4096;

const MEMBER_HEADER = layout("a member's header", {
  name: [16, 'The name, or after a slash its offset in the table of long names.', 'text'],
  modified: [12, 'Seconds since 1970, or 0 in a reproducible archive.', 'text'],
  owner: [6, "The owner's user id.", 'text'],
  group: [6, "The owner's group id.", 'text'],
  mode: [8, 'The permissions, in octal.', 'text'],
  size: [10, "The size of the member's contents.", 'text'],
  end: [2, 'Ends every header.', 'text'],
});

export interface ArchiveMember {
  readonly name: string;
  readonly contents: ByteReader;
}

export interface ArchiveEntry extends ArchiveMember {
  readonly role: 'member' | 'symbol-index' | 'long-names';
  readonly header: Struct;
}

export function readArchive(reader: ByteReader): ArchiveMember[] {
  return [...archiveEntries(reader)].filter(({ role }) => role === 'member');
}

export function* archiveEntries(reader: ByteReader): Generator<ArchiveEntry> {
  if (reader.text(ARCHIVE_MAGIC.length, 'the header') !== ARCHIVE_MAGIC) {
    throw reader.damaged('this is not an archive', 0);
  }
  let longNames = reader.partAt(0, 0, 'the long names');
  while (reader.remaining > 0) {
    const header = readStruct(reader, MEMBER_HEADER);
    const [end, size] = [fieldOf(header, 'end'), fieldOf(header, 'size')];
    if (decodeText(end.bytes) !== '`\n') throw end.damaged("a member's header does not end as it should");
    if (!/^\d+ *$/.test(decodeText(size.bytes))) throw size.damaged("a member's size is not a number");
    const body = reader.part(Number(decodeText(size.bytes)), 'a member');
    reader.position += body.bytes.length % 2;

    const name = memberName(fieldOf(header, 'name'), body, longNames);
    if (name === '//') longNames = body;
    const role = name === '//' ? 'long-names' : SYMBOL_INDEX.test(name) ? 'symbol-index' : 'member';
    yield { name, role, header, contents: body.part(body.remaining, 'a member') };
  }
}

/** GNU keeps a long name in a table of its own, and BSD in front of the member's contents. */
function memberName(field: ByteReader, body: ByteReader, longNames: ByteReader): string {
  const text = decodeText(field.bytes).trimEnd();
  if (/^#1\/\d+$/.test(text)) return body.text(Number(text.slice(3)), "a member's name").replace(/\0[^]*/, '');
  if (!/^\/\d+$/.test(text)) return text.startsWith('/') ? text : text.replace(/\/$/, '');
  const offset = Number(text.slice(1));
  if (offset >= longNames.bytes.length) throw field.damaged("a member's name is not in the table of long names");
  return decodeText(longNames.bytes.subarray(offset, offset + LONGEST_NAME)).replace(/\/?\n[^]*/, '');
}
