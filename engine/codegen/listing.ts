import type { ListingLine } from '../ir/print.ts';

export type { ListingLine };
export type Listing = readonly ListingLine[];

/** A line of a disassembly, with the offset of the bytes that it stands for. */
export interface PlacedLine extends ListingLine {
  readonly offset: number;
}

export function textOf(listing: Listing): string {
  return listing.map(({ text }) => `${text}\n`).join('');
}
