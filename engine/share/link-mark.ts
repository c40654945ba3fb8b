/** Finds a link without reading it. The page's first script, the service worker and the server need no more. */

/** A line may have been wrapped and quoted anywhere, and a browser encodes the result. */
const BREAK = String.raw`(?:\\|\p{Cf}|[ =]?[\r\n][\s>]{0,20}|(?:%20|%0[AD]|%3E){1,20})?`;
const FORMAT = String.raw`${BREAK}v${BREAK}[1-9]\d{0,3}${BREAK}(?:\.|%2E)`;
/** More than a word that follows a version's number on the next line. */
const DIGITS = String.raw`[A-Z\d]{7}|(?:${BREAK}[A-Z\d]){30}`;
/** The `#` may be percent-encoded, even twice, or spelt as a mail filter of Proofpoint's does. */
const MARK = new RegExp(String.raw`(?:#|%(?:25)?23|\*|-23)(?=${FORMAT}(?:${DIGITS}))`, 'iu');

/** From the `#` of the first link in the text, to the text's end. */
export function fragmentIn(text: string): string | undefined {
  const mark = MARK.exec(text);
  return mark ? `#${text.slice(mark.index + mark[0].length)}` : undefined;
}

/** For a path that holds a link, since its `#` was encoded on the way: the page's path, and then the fragment. */
export function mendedPath(path: string): string | undefined {
  const fragment = fragmentIn(path);
  // After two slashes, a browser would take the path for another host.
  return fragment && path.slice(0, path.search(MARK)).replace(/^[/\\]+/, '/') + fragment;
}
