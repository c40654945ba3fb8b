/** Makes a host function or constant fit for a device module. */
import { present } from '../expect.ts';
import { Intrinsic } from '../ir/intrinsics.ts';
import { DEVICE_ATTRIBUTES } from '../ir/print.ts';
import { NAME, readSymbol, type Outline, type OutlineSymbol } from '../ir/text/outline.ts';
import { LOCAL_VARIABLE } from './lay-out-local-memory.ts';

/** Stands in for a `catch`, whose own code goes with the other exception paths, so that it can still be refused. */
export const CATCH_MARKER = '__syclpad_catch';

/**
 * Everything is inlined, so that a back end sees where each pointer comes from. Host C++ is not `convergent`, which
 * would let the optimiser copy a barrier into both sides of a branch.
 */
const FUNCTION_ATTRIBUTES = `convergent ${DEVICE_ATTRIBUTES} "no-trapping-math"="true"`;
const SYNCHRONIZING: readonly string[] = [
  Intrinsic.workGroupBarrier,
  Intrinsic.subGroupBarrier,
  Intrinsic.subGroupShuffle,
  // All work-items must get their memory from the same copy of a call.
  LOCAL_VARIABLE,
];

export function toDeviceSymbol(symbol: OutlineSymbol, outline: Outline, isLibrary: boolean): OutlineSymbol {
  if (symbol.kind !== 'function')
    return readSymbol(symbol.text.replace(/, (comdat(\([^)]*\))?|!dbg !\d+)(?=, |$)/g, ''));

  const headerEnd = symbol.isDefined ? symbol.text.indexOf('\n') : symbol.text.length;
  const { signature, rest } = splitHeader(symbol.text.slice(0, headerEnd), symbol.name);
  const hasAttribute = (pattern: RegExp): boolean => pattern.test(attributeGroupOf(rest, outline));
  if (!symbol.isDefined) {
    const isPure = symbol.name.startsWith('__syclpad_') && hasAttribute(/memory\(none\)/);
    const attributes = isPure
      ? 'speculatable willreturn memory(none)'
      : SYNCHRONIZING.includes(symbol.name)
        ? 'convergent nomerge'
        : '';
    return { ...symbol, text: `${signature} nounwind ${attributes}` };
  }

  const inlining = isLibrary && hasAttribute(/\bnoinline\b/) ? 'noinline' : 'alwaysinline';
  const header = `${signature} ${inlining} ${FUNCTION_ATTRIBUTES}${/ !dbg !\d+/.exec(rest)?.[0] ?? ''} {`;
  const body = symbol.text.slice(headerEnd + 1, -2).replace(/\) #\d+/g, ')');
  return { ...symbol, text: `${header}\n${withoutHostPaths(body)}\n}` };
}

/** Cuts a function's first line after its parameters. */
function splitHeader(header: string, name: string): { signature: string; rest: string } {
  const start = header.indexOf(`@${name}(`) + name.length + 1;
  let depth = 0;
  for (const { 0: token, index } of header.slice(start).matchAll(/"[^"]*"|[()]/g)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth === 0) return { signature: header.slice(0, start + index + 1), rest: header.slice(start + index + 1) };
  }
  throw new Error(`internal error: no parameters in "${header}"`);
}

function attributeGroupOf(rest: string, outline: Outline): string {
  const start = `attributes ${/#\d+/.exec(rest)?.[0] ?? ''} `;
  return outline.others.find((line) => line.startsWith(start)) ?? '';
}

const INVOKE = new RegExp(String.raw`\binvoke (.*)\n +to (label %${NAME}) unwind label %${NAME}(.*)`, 'g');
const ON_DEVICE_BRANCH = new RegExp(
  String.raw`(%${NAME}) = call .*@__syclpad_on_device\(\).*\n +br i1 \1, (label %${NAME}), .*`,
  'g',
);
const LABEL = new RegExp(`^(${NAME}):`);
const TARGET = new RegExp(`label %(${NAME})`, 'g');
const PHI_ENTRY = new RegExp(String.raw`\[ [^[\]]*, %(${NAME}) \]`, 'g');

/** Drops what only an exception reaches, and the host's side of `if (__syclpad_on_device())`. */
function withoutHostPaths(body: string): string {
  const direct = body.replace(INVOKE, 'call $1$3\n  br $2').replace(ON_DEVICE_BRANCH, '$1 = or i1 true, true\n  br $2');
  if (direct === body) return body;

  const texts = direct.split('\n\n');
  const blocks = new Map(texts.map((text) => [LABEL.exec(text)?.[1] ?? '', text]));
  const targetsOf = (label: string): string[] =>
    Array.from(blocks.get(label)?.matchAll(TARGET) ?? [], ([, target = '']) => target);
  const live = new Set([present([...blocks.keys()][0])]);
  for (const label of live) for (const target of targetsOf(label)) live.add(target);

  const prunePhi = (line: string, label: string): string => {
    const entries = [...line.matchAll(PHI_ENTRY)];
    // The entry block has no label of its own.
    const arrives = (from: string): boolean =>
      blocks.has(from) ? live.has(from) && targetsOf(from).includes(label) : targetsOf('').includes(label);
    const kept = entries.filter(([, from = '']) => arrives(from)).map(([entry]) => entry);
    return line.slice(0, present(entries[0]).index) + kept.join(', ');
  };
  const kept = [...blocks]
    .filter(([label]) => live.has(label))
    .map(([label, text]) => text.replace(/.* = phi .*/g, (line) => prunePhi(line, label)));
  const caught = /call .*@__cxa_begin_catch\(.*(, !dbg !\d+)/.exec(direct);
  return (caught ? `  call void @${CATCH_MARKER}()${caught[1] ?? ''}\n` : '') + kept.join('\n\n');
}
