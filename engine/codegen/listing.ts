import type { SourceLocation } from '../diagnostic.ts';

/** A line of generated code, with the user's line that it came from. */
export interface ListingLine {
  readonly text: string;
  readonly location?: SourceLocation;
}

export type Listing = readonly ListingLine[];

export function textOf(listing: Listing): string {
  return listing.map(({ text }) => `${text}\n`).join('');
}
