import { decodeText } from '../formats/bytes.ts';
import { readOutline, type Outline } from '../ir/text/outline.ts';
import { DEVICE_LIBRARY_DIRECTORY } from '../toolchain/layout.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { toDeviceSymbol } from './device-symbol.ts';
import { joinOutlines, makePrivate } from './join-outlines.ts';

/** Above any number that the user's own metadata reaches. */
const FIRST_METADATA_ID = 1_000_000_000;

const libraries = new WeakMap<Toolchain, Outline>();

/** Maths and the other functions that kernels may call without defining them. */
export function deviceLibraryOf(toolchain: Toolchain): Outline {
  const library = libraries.get(toolchain) ?? readLibrary(toolchain);
  libraries.set(toolchain, library);
  return library;
}

function readLibrary(toolchain: Toolchain): Outline {
  const parts = toolchain.filesIn(DEVICE_LIBRARY_DIRECTORY).map(([, bytes]) => {
    const outline = readOutline(decodeText(bytes));
    for (const symbol of outline.symbols.values())
      outline.symbols.set(symbol.name, toDeviceSymbol(symbol, outline, true));
    return outline;
  });
  return joinOutlines(makePrivate(parts, 'lib', FIRST_METADATA_ID).map(({ outline }) => outline));
}
