/** Turns the operations that no back end has into calls to the device library. */
import { FLOAT_PRIMITIVES } from '../ir/intrinsics.ts';
import type { DebugInfo } from '../ir/text/debug-info.ts';
import { readSymbol, type Outline, type OutlineSymbol } from '../ir/text/outline.ts';
import { cStringConstant } from '../ir/text/strings.ts';

const SYNONYMS: Readonly<Record<string, string>> = { nearbyint: 'rint', roundeven: 'rint' };
const KEPT: readonly string[] = [...FLOAT_PRIMITIVES, 'minimum', 'maximum', 'minimumnum', 'maximumnum'];

/** These return two values as a structure, where the C function writes one through a pointer. */
const WITH_SECOND_RESULT =
  /(%[\w.]+) = (?:tail )?call (?:\w+ )*\{ (float|double), (\w+) \} @llvm\.(frexp|modf)\.[\w.]+\((.*?)\)(.*)/g;

/** `added` receives the constants and declarations that the new text needs. */
export function withLibraryCalls(
  symbol: OutlineSymbol,
  debugInfo: DebugInfo,
  added: Outline['symbols'],
): OutlineSymbol {
  if (symbol.kind !== 'function' || !symbol.isDefined) return symbol;
  const add = (text: string): string => {
    const addition = readSymbol(text);
    added.set(addition.name, addition);
    return `@${addition.name}`;
  };
  const suffixOf = (type: string): string => (type === 'float' || type === 'f32' ? 'f' : '');

  let slots = '';
  const text = symbol.text
    .replace(
      WITH_SECOND_RESULT,
      (_, result: string, type: string, second: string, name: string, argument: string, rest: string) => {
        const part = `%${name}.${result.slice(1)}`;
        slots += `  ${part}.slot = alloca ${second}\n`;
        return [
          `${part}.first = call ${type} @${name}${suffixOf(type)}(${argument}, ptr ${part}.slot)${rest}`,
          `${part}.second = load ${second}, ptr ${part}.slot`,
          `${part}.half = insertvalue { ${type}, ${second} } poison, ${type} ${part}.first, 0`,
          `${result} = insertvalue { ${type}, ${second} } ${part}.half, ${second} ${part}.second, 1`,
        ].join('\n  ');
      },
    )
    .replace(/@llvm\.([a-z0-9]+)\.(?:i\d+\.)?(f32|f64)(?:\.i32)?\(/g, (call, name: string, type: string) => {
      const synonym = SYNONYMS[name];
      const spelt = type === 'f32' ? 'float' : 'double';
      if (synonym) return `${add(`declare ${spelt} @llvm.${synonym}.${type}(${spelt})`)}(`;
      return KEPT.includes(name) ? call : `@${name}${suffixOf(type)}(`;
    })
    .replace(
      /= frem (?:[a-z]+ )*?(float|double) ([^,]+), ([^,\n]+)/g,
      (_, type: string, x: string, y: string) => `= call ${type} @fmod${suffixOf(type)}(${type} ${x}, ${type} ${y})`,
    )
    .replace(/@llvm\.(?:trap|debugtrap|ubsantrap)\(.*?\)(.*)/g, (_, rest: string) => {
      const { file = '', line = 0, column = 0 } = debugInfo.locationOf(rest) ?? {};
      const name = add(`@trap.file.${added.size} = private unnamed_addr constant ${cStringConstant(file)}`);
      return `@__syclpad_trap(ptr ${name}, i32 ${line}, i32 ${column})${rest}`;
    });
  return { ...symbol, text: text.replace('\n', () => `\n${slots}`) };
}
