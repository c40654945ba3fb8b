/** A link's fragment: `v1.`, a seal, the body, and the seal again. It shows what has happened to a link on its way. */
import { sha256 } from '@noble/hashes/sha2.js';
import { encodeText } from '../formats/bytes.ts';
import { withoutColours } from '../source/terminal.ts';
import { decodeBase62, encodeBase62, fromDigits, toDigits } from './base62.ts';
import { LinkError, mangledLink, newerLink, oversizedLink, truncatedLink } from './link-error.ts';

const FORMAT = 1;
/** Chromium opens no address over 2 MiB. */
export const MAX_BODY_CHARACTERS = 2_000_000;

const LENGTH_DIGITS = 4;
const SEAL_DIGITS = LENGTH_DIGITS + 3;
const CHECKSUM_DIGITS = 6;
/** Markdown may hold a link twice, first shortened for show. */
const MAX_CANDIDATES = 4;

export function wrap(bytes: Uint8Array): string {
  const data = encodeBase62(bytes);
  const body = checksumOf(data, CHECKSUM_DIGITS) + data;
  if (body.length > MAX_BODY_CHARACTERS) throw oversizedLink(`it needs ${tooManyCharacters(body.length)}`);
  const seal = sealOf(body.length);
  return `v${FORMAT}.${seal}${body}${seal}`;
}

/** The bytes of the first whole link in the text. */
export function unwrap(text: string): Uint8Array {
  const tidy = withoutNoise(text);
  let failure: LinkError | undefined;
  for (const candidate of candidatesIn(tidy)) {
    const opened = open(candidate);
    if (!(opened instanceof LinkError)) return opened;
    failure = opened;
  }
  throw failure ?? whyNoCandidate(tidy);
}

interface Candidate {
  readonly format: number;
  /** Letters and digits, to the end of the text. */
  readonly digits: string;
}

function candidatesIn(tidy: string): Candidate[] {
  return [...tidy.matchAll(/(?:^|#)v([1-9]\d{0,3})\./g)].slice(0, MAX_CANDIDATES).map((match) => ({
    format: Number(match[1]),
    digits: tidy.slice(match.index + match[0].length).replace(/[#.]/g, ''),
  }));
}

/** Undoes percent-encoding and a mail filter's `#`, and drops whatever wrapping and quoting have put between the digits. */
function withoutNoise(text: string): string {
  return withoutColours(text)
    .replace(/[\s>]/g, '')
    .replace(/%(?:25)*([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/(?:\*|-23)(?=v\d+\.)/g, '#')
    .replace(/<w?br|&(?:gt|nbsp|shy);|[^A-Za-z\d#.]/g, '');
}

function open({ format, digits }: Candidate): Uint8Array | LinkError {
  if (format > FORMAT) return newerLink(`it has format ${format}, and this version reads format ${FORMAT}`);
  if (digits.length < SEAL_DIGITS) return truncatedLink('only its first few characters are here');
  const seal = digits.slice(0, SEAL_DIGITS);
  const length = Number(fromDigits(seal.slice(0, LENGTH_DIGITS)));
  if (seal !== sealOf(length)) return mangledLink('characters at its start have been changed');
  if (length > MAX_BODY_CHARACTERS) return oversizedLink(`it has ${tooManyCharacters(length)}`);

  const rest = digits.slice(SEAL_DIGITS);
  if (!rest.startsWith(seal, length)) {
    const end = rest.indexOf(seal);
    if (end >= 0) return mangledLink(`characters have been ${end < length ? 'lost from' : 'added to'} its middle`);
    const missing = length + SEAL_DIGITS - rest.length;
    if (missing <= 0) return mangledLink('its end has been changed or replaced');
    return truncatedLink(
      missing === 1 ? 'its last character is missing' : `its last ${missing} characters are missing`,
    );
  }
  const data = rest.slice(CHECKSUM_DIGITS, length);
  if (!rest.startsWith(checksumOf(data, CHECKSUM_DIGITS))) return mangledLink('some characters have been changed');
  return decodeBase62(data);
}

function whyNoCandidate(tidy: string): LinkError {
  if (/#(v\d*)?\.*$/.test(tidy)) return truncatedLink('next to nothing follows its #');
  if (/#[\w.]{24}/.test(tidy)) return mangledLink('what follows its # does not start as a link does');
  return new LinkError('not-a-link', 'this is no share link, or it has lost its # and all that followed');
}

/** The body's length, with a checksum of its own so that a changed length is not taken for a lost end. */
function sealOf(length: number): string {
  const digits = toDigits(BigInt(length), LENGTH_DIGITS);
  return digits + checksumOf(digits, SEAL_DIGITS - LENGTH_DIGITS);
}

function checksumOf(text: string, digits: number): string {
  return encodeBase62(sha256(encodeText(text))).slice(-digits);
}

function tooManyCharacters(count: number): string {
  return `${count.toLocaleString('en')} characters, and the limit is ${MAX_BODY_CHARACTERS.toLocaleString('en')}`;
}
