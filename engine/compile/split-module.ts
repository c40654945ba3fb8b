/** Cuts the front end's module into the host's half and the device's. */
import {
  isLocal,
  printOutline,
  reachableSymbols,
  readSymbol,
  symbolsIn,
  type Outline,
  type OutlineSymbol,
} from '../ir/text/outline.ts';
import { cStringConstant } from '../ir/text/strings.ts';
import { ANNOTATIONS, type Annotation } from './annotations.ts';
import { CATCH_MARKER, toDeviceSymbol } from './device-symbol.ts';
import type { KernelEntry } from './device-unit.ts';
import { KERNEL_MARKER } from './find-kernels.ts';
import { withSubmissionSites } from './submission-sites.ts';

const DISCARDABLE = ['private', 'internal', 'linkonce', 'linkonce_odr', 'available_externally'];

/** Each kernel entry becomes its key, and whatever only kernels used goes. */
export function hostHalf(outline: Outline, kernels: readonly Pick<KernelEntry, 'symbol' | 'key'>[]): string {
  const keys = new Map(
    kernels.map(({ symbol, key }) => [symbol, readSymbol(`@${symbol} = private constant ${cStringConstant(key)}`)]),
  );
  const roots = [...outline.symbols.values()].filter(
    ({ name, linkage, isDefined }) => isDefined && !DISCARDABLE.includes(linkage) && name !== ANNOTATIONS,
  );
  const symbols = reachableSymbols(
    roots.map(({ name }) => name),
    (name) => keys.get(name) ?? outline.symbols.get(name),
  );
  return printOutline({ ...outline, symbols: withSubmissionSites(symbols) });
}

/** The kernels, the `SYCL_EXTERNAL` functions, and what they reach. */
export function deviceHalf(
  outline: Outline,
  kernels: readonly Pick<KernelEntry, 'symbol'>[],
  annotations: readonly Annotation[],
): Outline {
  const external = new Set(annotations.filter(({ name }) => name === 'sycl.external').map(({ symbol }) => symbol));
  const isExternalAlias = (symbol: OutlineSymbol): boolean =>
    symbol.kind === 'alias' && !isLocal(symbol) && symbolsIn(symbol.text).some((name) => external.has(name));
  const aliases = [...outline.symbols.values()].filter(isExternalAlias).map(({ name }) => name);

  const symbols = reachableSymbols([...kernels.map(({ symbol }) => symbol), ...external, ...aliases], (name) => {
    if (name === CATCH_MARKER) return readSymbol(`declare void @${name}()`);
    // Kernels may hold objects of polymorphic classes, and may never use these tables.
    if (/^_ZT[VIT]/.test(name)) return readSymbol(`@${name} = internal constant [16 x ptr] zeroinitializer`);
    const symbol = outline.symbols.get(name);
    return symbol && toDeviceSymbol({ ...symbol, text: symbol.text.replace(KERNEL_MARKER, '') }, outline, false);
  });
  return {
    ...outline,
    symbols,
    others: outline.others.filter((line) => /^!llvm\.(dbg\.cu|module\.flags) /.test(line)),
  };
}
