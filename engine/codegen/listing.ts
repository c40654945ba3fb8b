import type { ListingLine } from '../ir/print.ts';

export type { ListingLine };
export type Listing = readonly ListingLine[];

export function textOf(listing: Listing): string {
  return listing.map(({ text }) => `${text}\n`).join('');
}
