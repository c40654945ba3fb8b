import { DiagnosticError, reasonOf } from '../engine/diagnostic.ts';
import { decodeText } from '../engine/formats/bytes.ts';
import { STOCK_MACHINES, STOCK_NAMES } from '../engine/lab/machines.ts';
import { suggestMachine } from '../engine/lab/suggest-machine.ts';
import { parseMachine } from '../engine/runtime/machine-listing.ts';
import type { Selection } from '../engine/runtime/selection/record.ts';
import { decodeSource } from '../engine/source/decode.ts';
import { readInput, statusOf } from './disk.ts';
import type { Report } from './report.ts';
import { wrongCall } from './status.ts';

/** `--machine` takes a file, or else the name of a stock machine. It is read now, so that no build is wasted. */
export function readMachine(name: string): string {
  if (!statusOf(name)) {
    const stock = STOCK_NAMES.find((known) => known === name);
    if (stock) return STOCK_MACHINES[stock].listing;
    throw wrongCall(`--machine: no such file '${name}'; the stock machines are ${STOCK_NAMES.join(', ')}`);
  }
  const bytes = readInput(name);
  // A shell that appends UTF-16 to another program's text leaves zeros, which the listing's reader drops.
  const listing = decodeSource(bytes) ?? decodeText(bytes);
  try {
    parseMachine(listing);
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    throw wrongCall(`${name}: ${reasonOf(error)}`);
  }
  return listing;
}

/** Says how to simulate a device that the run asked for in vain. */
export function offerMachine(selections: readonly Selection[], succeeded: boolean, report: Report): void {
  const name = suggestMachine(selections, succeeded);
  if (name === undefined) return;
  report.note(
    'devices',
    `to simulate a machine that has such a device (${STOCK_MACHINES[name].title}), add --machine ${name}`,
  );
}
