/** Joins the device code of a program's sources with the device library. */
import { DebugInfo } from '../ir/text/debug-info.ts';
import { reachableSymbols, type Outline } from '../ir/text/outline.ts';
import type { CompileContext } from './context.ts';
import { deviceLibraryOf } from './device-library.ts';
import { printDeviceUnit, readDeviceUnit } from './device-unit.ts';
import { joinOutlines, makePrivate } from './join-outlines.ts';
import { withLibraryCalls } from './library-calls.ts';
import { judgeRestrictions } from './restrictions.ts';
import { reportingFailures } from './run-tool.ts';
import { present } from '../expect.ts';

export interface LinkedDeviceCode {
  /** In the form of one source's device code. */
  readonly ir: string;
  readonly kernels: readonly { readonly key: string; readonly name: string; readonly file: string }[];
}

export function linkDeviceCode(context: CompileContext, deviceIrs: readonly string[]): Promise<LinkedDeviceCode> {
  return reportingFailures(context, async () => {
    const units = deviceIrs.map(readDeviceUnit);
    const renamed = makePrivate(
      units.map(({ outline }) => outline),
      'u',
    );
    const everyKernel = units.flatMap((unit, index) =>
      unit.kernels.map((kernel) => ({ ...kernel, symbol: present(renamed[index]).rename(kernel.symbol) })),
    );
    // A kernel in an inline function is in every source that uses it.
    const kernels = [...new Map(everyKernel.map((kernel) => [kernel.key, kernel])).values()];

    const joined = joinOutlines([...renamed.map(({ outline }) => outline), deviceLibraryOf(context.toolchain)]);
    const debugInfo = new DebugInfo(joined.metadata);
    const added: Outline['symbols'] = new Map();
    const symbols = reachableSymbols(
      kernels.map(({ symbol }) => symbol),
      (name) => {
        const symbol = added.get(name) ?? joined.symbols.get(name);
        return symbol && withLibraryCalls(symbol, debugInfo, added);
      },
    );

    const linked = { kernels, outline: { ...joined, symbols } };
    await judgeRestrictions(context, linked, 'link');
    return {
      ir: printDeviceUnit(linked),
      kernels: kernels.map(({ key, name, location }) => ({ key, name, file: location?.file ?? '' })),
    };
  });
}
