/** A zip's files. fflate's own reader is not used, since it checks neither sizes nor checksums. */
import { Inflate } from 'fflate';
import { errorAt } from '../diagnostic.ts';
import { ByteReader, concatBytes, startsWith } from '../formats/bytes.ts';
import { strictUtf8 } from '../source/decode.ts';
import { MIB } from '../sizes.ts';
import type { Entry } from './gather.ts';
import { LIMITS } from './limits.ts';

const END_RECORD = 'PK\x05\x06';
const END_RECORD_BYTES = 22;
const IN_ZIP64_FIELD = 0xffffffff;
const SYMBOLIC_LINK = 0o12;
/** Deflate expands at most a thousandfold, so a size that lies is caught within a few megabytes. */
const PIECE_BYTES = 4096;

interface Member {
  readonly path: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
  readonly isLink: boolean;
}

/** Unpacks nothing until an entry is read. Throws a DiagnosticError for a damaged zip, as reading does. */
export function readZip(bytes: Uint8Array, name: string): Entry[] {
  const zip = new ByteReader(bytes, name);
  const directory = findDirectory(zip);
  const members: Member[] = [];
  while (directory.remaining > 0) {
    if (members.push(readMember(directory)) > LIMITS.entries) {
      throw errorAt('limit', `${name} holds more than ${LIMITS.entries} files`);
    }
  }
  return members
    .filter(({ path }) => !/[/\\]$/.test(path))
    .map((member) => ({
      path: member.path,
      size: member.size,
      isLink: member.isLink,
      async read() {
        // The page gets a turn before each large file.
        if (member.size > MIB / 4) await new Promise((resolve) => setTimeout(resolve));
        return unpack(zip, member);
      },
    }));
}

function findDirectory(zip: ByteReader): ByteReader {
  const { bytes } = zip;
  const isAt = (position: number, magic: string): boolean =>
    position >= 0 && startsWith(bytes.subarray(position), magic);
  let end = bytes.length - END_RECORD_BYTES;
  // A comment of up to 64 KiB may follow the record.
  while (!isAt(end, END_RECORD)) {
    if (--end < Math.max(bytes.length - END_RECORD_BYTES - 0xffff, 0)) {
      throw errorAt(
        'damaged-file',
        `${zip.fileName} is not a whole zip: its list of files is missing, as after a broken download`,
      );
    }
  }
  const hasZip64Record = isAt(end - 20, 'PK\x06\x07');
  const width = hasZip64Record ? 8 : 4;
  const start = hasZip64Record ? zip.partAt(end - 12, 8, 'the zip64 locator').integer(8, 'an offset') + 40 : end + 12;
  const record = zip.partAt(start, 2 * width, 'the end record');
  const size = record.integer(width, 'a size');
  return zip.partAt(record.integer(width, 'an offset'), size, 'the list of files');
}

function readMember(directory: ByteReader): Member {
  const header = directory.part(46, "a file's header");
  if (!startsWith(header.bytes, 'PK\x01\x02')) throw header.damaged("a file's header is missing");
  const field = (position: number, size: 2 | 4): number =>
    header.partAt(position, size, 'a field').integer(size, 'a field');
  const name = directory.part(field(28, 2), "a file's name").bytes;
  const wide = zip64Fields(directory.part(field(30, 2), "a file's extra fields"));
  directory.part(field(32, 2), "a file's comment");
  const wideField = (position: number): number =>
    wide && field(position, 4) === IN_ZIP64_FIELD ? wide.integer(8, 'a zip64 field') : field(position, 4);
  return {
    // Many programs write UTF-8 without saying so.
    path:
      strictUtf8(name) ?? Array.from(name, (byte) => OLD_ALPHABET[byte - 0x80] ?? String.fromCharCode(byte)).join(''),
    isEncrypted: (field(8, 2) & 1) !== 0,
    method: field(10, 2),
    checksum: field(16, 4),
    size: wideField(24),
    packedSize: wideField(20),
    offset: wideField(42),
    isLink: field(40, 2) >> 12 === SYMBOLIC_LINK,
  };
}

/** The letters of code page 437, from 0x80, in which Windows writes names. */
const OLD_ALPHABET = 'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº';

function zip64Fields(extra: ByteReader): ByteReader | undefined {
  while (extra.remaining >= 4) {
    const id = extra.integer(2, 'an extra field');
    const field = extra.part(Math.min(extra.integer(2, 'an extra field'), extra.remaining), 'an extra field');
    if (id === 1) return field;
  }
  return undefined;
}

function unpack(
  zip: ByteReader,
  { path, isEncrypted, method, checksum, size, packedSize, offset }: Member,
): Uint8Array {
  if (isEncrypted || (method !== 0 && method !== 8)) {
    const reason = isEncrypted ? 'is encrypted' : 'is compressed by a method other than deflate';
    throw errorAt('unsupported-file', `${path} in ${zip.fileName} ${reason}: unpack the zip, and open the folder`);
  }
  const lengths = zip.partAt(offset + 26, 4, `the header of ${path}`);
  const start = offset + 30 + lengths.integer(2, 'a length') + lengths.integer(2, 'a length');
  const packed = zip.partAt(start, packedSize, path).bytes;
  // Many entries could otherwise share one long stream that yields nothing.
  const isPlausible = packedSize <= 2 * size + PIECE_BYTES;
  const bytes = isPlausible && (method === 0 ? packed.slice() : inflate(packed, size));
  if (!bytes || bytes.length !== size || crc32(bytes) !== checksum) {
    throw zip.damaged(`${path} does not match its size and checksum`, start);
  }
  return bytes;
}

function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  const pieces: Uint8Array[] = [];
  let total = 0;
  const stream = new Inflate((piece) => {
    pieces.push(piece);
    total += piece.length;
  });
  try {
    for (let start = 0; start < packed.length && total <= size; start += PIECE_BYTES) {
      stream.push(packed.subarray(start, start + PIECE_BYTES), start + PIECE_BYTES >= packed.length);
    }
  } catch {
    return undefined;
  }
  return total === size ? concatBytes(pieces) : undefined;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function crc32(bytes: Uint8Array): number {
  let value = -1;
  for (let index = 0; index < bytes.length; index++) {
    value = (CRC_TABLE[(value ^ (bytes[index] ?? 0)) & 0xff] ?? 0) ^ (value >>> 8);
  }
  return ~value >>> 0;
}
