/** Static libraries, as GNU ar, llvm-ar and BSD ar write them. */
import { type ByteReader, decodeText } from './bytes.ts';

export const ARCHIVE_MAGIC = '!<arch>\n';
const HEADER_BYTES = 60;
const SYMBOL_INDEX = /^(\/|\/SYM64\/|__\.SYMDEF.*)$/;

export interface ArchiveMember {
  readonly name: string;
  readonly contents: ByteReader;
}

export function readArchive(reader: ByteReader): ArchiveMember[] {
  if (reader.text(ARCHIVE_MAGIC.length, 'the header') !== ARCHIVE_MAGIC) {
    throw reader.damaged('this is not an archive', 0);
  }
  const members: ArchiveMember[] = [];
  let longNames: Uint8Array = new Uint8Array();
  while (reader.remaining > 0) {
    const header = reader.part(HEADER_BYTES, "a member's header");
    const field = (offset: number, size: number): string => decodeText(header.bytes.subarray(offset, offset + size));
    if (field(58, 2) !== '`\n') throw header.damaged("a member's header does not end as it should", 58);
    if (!/^\d+ *$/.test(field(48, 10))) throw header.damaged("a member's size is not a number", 48);
    const body = reader.part(Number(field(48, 10)), 'a member');
    reader.position += body.bytes.length % 2;

    const name = memberName(field(0, 16).trimEnd(), body, longNames);
    if (name === '//') longNames = body.bytes;
    else if (!SYMBOL_INDEX.test(name)) members.push({ name, contents: body.part(body.remaining, 'a member') });
  }
  return members;
}

/** GNU keeps a long name in a table of its own, and BSD in front of the member's contents. */
function memberName(field: string, body: ByteReader, longNames: Uint8Array): string {
  if (/^#1\/\d+$/.test(field)) return body.text(Number(field.slice(3)), "a member's name").replace(/\0+$/, '');
  if (/^\/\d+$/.test(field)) return decodeText(longNames.subarray(Number(field.slice(1)))).replace(/\/?\n[^]*/, '');
  return field.startsWith('/') ? field : field.replace(/\/$/, '');
}
