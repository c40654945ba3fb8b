/** Share links: everything is in the fragment, which no server sees. docs/links.md defines the format. */
import { compress, decompress } from './compression.ts';
import { decodeContent, encodeContent, type LinkState, type OpenedLink } from './content.ts';
import { unwrap, wrap } from './envelope.ts';

/** Longer links are cut by some chat programs and issue trackers. */
export const SAFE_LINK_LENGTH = 2000;

/** Throws a `LinkError` for a project that is too large. */
export function createLink(state: LinkState, baseUrl: string): string {
  return `${baseUrl.replace(/#.*/s, '')}#${wrap(compress(encodeContent(state)))}`;
}

/** Takes a link or its fragment, as chat and mail programs leave them. Throws a `LinkError` that says what is wrong. */
export function readLink(text: string): OpenedLink {
  return decodeContent(decompress(unwrap(text)));
}
