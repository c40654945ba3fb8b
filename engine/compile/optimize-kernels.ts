/** From linked device code to kernel IR. */
import { present } from '../expect.ts';
import { decodeText } from '../formats/bytes.ts';
import type { KernelProgram } from '../ir/kernel.ts';
import { parseOptimizedModule } from '../ir/parse.ts';
import { argumentAttributes, DEVICE_ATTRIBUTES } from '../ir/print.ts';
import { printOutline, reachableSymbols, readSymbol, type Outline, type OutlineSymbol } from '../ir/text/outline.ts';
import { OPTIMIZE_FOR_DEVICES } from '../toolchain/clang-flags.ts';
import type { CompileContext } from './context.ts';
import { readDeviceUnit, type KernelEntry } from './device-unit.ts';
import { finishKernel } from './finish-kernel.ts';
import type { LinkedDeviceCode } from './link-device.ts';
import { compileIr, reportingFailures } from './run-tool.ts';

const MEMCPY = 'llvm.memcpy.p0.p0.i32';
const LINKAGE_AND_VISIBILITY =
  /^(define |@(?:"[^"]*"|\S+) = )(?:(?:linkonce_odr|linkonce|weak_odr|weak|available_externally|internal|private|hidden|protected|dso_local) )*/;

/** `keys` choose the kernels of one image; without them it takes all. */
export function optimizeKernels(
  context: CompileContext,
  linked: LinkedDeviceCode,
  keys?: readonly string[],
): Promise<KernelProgram> {
  return reportingFailures(context, async () => {
    const { entries, outline } = selectKernels(linked, keys);
    if (entries.length === 0)
      return { module: { functions: [] }, kernels: [], constants: { bytes: new Uint8Array(), relocations: [] } };

    const optimized = await compileIr(context, printOutline(outline), ['-emit-llvm', '-O2', ...OPTIMIZE_FOR_DEVICES]);
    const { module, constants } = parseOptimizedModule(decodeText(optimized));
    const kernels = entries.map((entry) => finishKernel(module, entry));
    return { module, kernels, constants };
  });
}

/** A module that exports these kernels alone, under the symbols that the entries give. */
export function selectKernels(
  linked: LinkedDeviceCode,
  keys: readonly string[] | undefined,
): { entries: KernelEntry[]; outline: Outline } {
  const { kernels: everyKernel, outline } = readDeviceUnit(linked.ir);
  const entries = everyKernel.filter(({ key }) => keys?.includes(key) ?? true);

  const exports = entries.map((entry, index) => exportedEntry(entry, symbolFor(entry, index)));
  const provided = [
    `declare void @${MEMCPY}(ptr, ptr, i32, i1)`,
    'define internal zeroext i1 @__syclpad_on_device() alwaysinline {\n  ret i1 true\n}',
    ...subGroupSizeDefinition(entries),
  ].map(readSymbol);
  const overrides = new Map([...exports, ...provided].map((symbol) => [symbol.name, symbol]));
  const symbols = reachableSymbols(
    exports.map(({ name }) => name),
    (name) => overrides.get(name) ?? internalize(outline.symbols.get(name)),
  );

  return {
    entries: entries.map((entry, index) => ({ ...entry, symbol: present(exports[index]).name })),
    outline: { ...outline, symbols },
  };
}

/** An identifier that every back end can use, and that recalls the name that the user gave. */
function symbolFor({ name }: KernelEntry, index: number): string {
  let given = '';
  for (let at = 0, match; (match = /\d+/.exec(name.slice(at)));) {
    const start = at + match.index + match[0].length;
    at = start + Number(match[0]);
    given = name.slice(start, at);
  }
  const isUnnamed =
    /Ul.*E\d*_/.test(name.replace(new RegExp(`^.*\\d${given.replace(/\W/g, '.')}`), '')) ||
    !/^[A-Za-z]\w*$/.test(given);
  return isUnnamed ? `kernel${index}` : `kernel${index}_${given}`;
}

/** Each work-item may change its copy of the kernel object. Where none does, the optimiser removes the copy. */
function exportedEntry({ symbol, argumentBytes }: KernelEntry, name: string): OutlineSymbol {
  const align = Math.min(argumentBytes & -argumentBytes, 128);
  return readSymbol(`define void @${name}(ptr ${argumentAttributes(argumentBytes, Math.max(align, 16))} %arguments) convergent ${DEVICE_ATTRIBUTES} {
  %copy = alloca [${argumentBytes} x i8], align ${align}
  call void @${MEMCPY}(ptr align ${align} %copy, ptr align ${align} %arguments, i32 ${argumentBytes}, i1 false)
  call void @${symbol}(ptr %copy)
  ret void
}`);
}

/** Kernels share functions, so the optimiser can know the size only where they agree on it. */
function subGroupSizeDefinition(entries: readonly KernelEntry[]): string[] {
  const sizes = new Set(entries.map(({ subGroupSize }) => subGroupSize));
  return sizes.size > 1
    ? []
    : [...sizes].map((size) => `define internal i32 @__syclpad_sub_group_size() alwaysinline {\n  ret i32 ${size}\n}`);
}

function internalize(symbol: OutlineSymbol | undefined): OutlineSymbol | undefined {
  return symbol?.isDefined ? { ...symbol, text: symbol.text.replace(LINKAGE_AND_VISIBILITY, '$1internal ') } : symbol;
}
