/** Calls that carry what C++ knew through inlining. `sycl/detail/check_points.hpp` has those that the headers make. */
import { ARRAY_DIMENSION } from '../../check/abi.ts';
import { NAME, readSymbol, type Outline, type OutlineSymbol } from '../../ir/text/outline.ts';

export const Mark = {
  element: '__syclpad_at_element',
  scope: '__syclpad_at_scope',
  lane: '__syclpad_at_lane',
  workItems: '__syclpad_at_work_items',
  workItem: '__syclpad_at_work_item',
  /** The user's code read this scalar, as a copy of a whole structure does not. The type follows the name. */
  scalar: '__syclpad_at_scalar.',
  /** The work-items of a hierarchical kernel share this variable. */
  shared: '__syclpad_at_shared',
} as const;

const SCALAR_TYPES = ['i8', 'i16', 'i32', 'i64', 'float', 'double'];

const ELEMENT_DECLARATION = `ptr @${Mark.element}(ptr, i32, i32, i32)`;
const KERNEL_DECLARATIONS = [
  ELEMENT_DECLARATION,
  `void @${Mark.scope}(i32)`,
  `void @${Mark.lane}(i32, i32)`,
  `void @${Mark.workItems}()`,
  `void @${Mark.workItem}(i32)`,
  `void @${Mark.shared}(ptr)`,
  ...SCALAR_TYPES.map((type) => `void @${Mark.scalar}${type}(${type})`),
];

export function withKernelMarks(outline: Outline): Outline {
  const marked = [...outline.symbols].map(([name, symbol]) => [name, markFunction(symbol)] as const);
  return withDeclarations({ ...outline, symbols: new Map(marked) }, KERNEL_DECLARATIONS);
}

export function withHostMarks(outline: Outline): Outline {
  return withDeclarations(outline, [ELEMENT_DECLARATION]);
}

/** They take the place of the headers' empty definitions. */
export function withDeclarations(outline: Outline, signatures: readonly string[]): Outline {
  const declared = signatures.map((signature) => readSymbol(`declare ${signature} nounwind`));
  return { ...outline, symbols: new Map([...outline.symbols, ...declared.map((each) => [each.name, each] as const)]) };
}

function markFunction(symbol: OutlineSymbol): OutlineSymbol {
  if (symbol.kind !== 'function' || !symbol.isDefined) return symbol;
  const isUsers = symbol.text.slice(0, symbol.text.indexOf('\n')).includes(' !dbg ');
  if (isUsers) return { ...symbol, text: markShared(markScalars(markArrayIndices(symbol.text))) };
  return /^_ZNK?(St3__25array|4sycl6marray)I.*ix/.test(symbol.name)
    ? { ...symbol, text: markArrayIndices(symbol.text) }
    : symbol;
}

const SUBSCRIPT = new RegExp(
  String.raw`^ +%(\d+) = (getelementptr inbounds (?:nuw )?\[(\d+) x .*\], ptr [%@]${NAME}, i32 0, i32 (%\d+|-?\d+))(, !dbg !\d+)?$`,
  'gm',
);

function markArrayIndices(text: string): string {
  return text.replace(SUBSCRIPT, (line, result: string, address: string, length: string, index: string, at = '') => {
    // A structure may end in an array of one element that stands for more.
    if (Number(length) <= 1 || (Number(index) >= 0 && Number(index) < Number(length))) return line;
    const operands = `ptr %element.${result}, i32 ${index}, i32 ${length}, i32 ${ARRAY_DIMENSION}`;
    return `  %element.${result} = ${address}${String(at)}\n  %${result} = call ptr @${Mark.element}(${operands})${String(at)}`;
  });
}

const SCALAR_LOAD = new RegExp(String.raw`^ +(%\d+) = load (?:volatile )?(${SCALAR_TYPES.join('|')}), ptr .*`, 'gm');

/** The mark also keeps a read whose value nothing uses. */
function markScalars(text: string): string {
  return text.replace(SCALAR_LOAD, `$&\n  call void @${Mark.scalar}$2($2 $1)`);
}

/** A variable is shared if a `parallel_for_work_item` in its function can capture it by reference. */
function markShared(text: string): string {
  if (!/call .*22parallel_for_work_item/.test(text)) return text;
  return text.replace(
    /^ +call void @llvm\.lifetime\.start\.p0\(.*?(%\d+)\)(.*)/gm,
    (line, variable: string, at: string) =>
      text.includes(`store ptr ${variable},`) ? `${line}\n  call void @${Mark.shared}(ptr ${variable})${at}` : line,
  );
}
