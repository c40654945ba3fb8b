/** The memory that a call touches, for the prebuilt functions that have no probes of their own. */

/** `at` is the index of a pointer argument. The bytes are the product of the arguments in `count`, or reach to `end`. */
export type Effect =
  | { readonly kind: 'read' | 'write'; readonly at: number; readonly count: readonly number[]; readonly unit?: number }
  | { readonly kind: 'write'; readonly at: number; readonly end: number }
  /** A C string, of at most `limit` bytes. */
  | { readonly kind: 'text'; readonly at: number; readonly limit?: number }
  /** It writes there, and how much is not known. */
  | { readonly kind: 'fill'; readonly at: number };

const read = (at: number, ...count: number[]): Effect => ({ kind: 'read', at, count });
const readWide = (at: number): Effect => ({ kind: 'read', at, count: [2], unit: 4 });
const write = (at: number, ...count: number[]): Effect => ({ kind: 'write', at, count });
const text = (at: number, limit?: number): Effect => ({ kind: 'text', at, limit });
const fill = (at: number): Effect => ({ kind: 'fill', at });

const EFFECTS: readonly (readonly [RegExp, readonly Effect[]])[] = [
  [/^(llvm\.)?mem(cpy|move)\b/, [read(1, 2), write(0, 2)]],
  [/^(llvm\.)?memset\b/, [write(0, 2)]],
  [/^(memcmp|bcmp)$/, [read(0, 2), read(1, 2)]],
  [/^memchr$/, [read(0, 2)]],
  [/^wmemchr$/, [readWide(0)]],
  [/^wmemcmp$/, [readWide(0), readWide(1)]],
  [/^(strlen|strr?chr|strdup|puts|fputs|ato[ifl]+)$/, [text(0)]],
  [/^strnlen$/, [text(0, 1)]],
  [/^(strcmp|strcasecmp|strstr|strc?spn)$/, [text(0), text(1)]],
  [/^strncmp$/, [text(0, 2), text(1, 2)]],
  [/^(strcpy|stpcpy|strcat)$/, [text(1), fill(0)]],
  [/^strncpy$/, [text(1, 2), write(0, 2)]],
  [/^strncat$/, [text(1, 2), fill(0)]],
  [/^fwrite$/, [read(0, 1, 2)]],
  [/^(fread|qsort)$/, [write(0, 1, 2)]],
  [/^write$/, [read(1, 2)]],
  [/^read$/, [write(1, 2)]],
  [/^(v?sn?printf|fgets)$/, [fill(0)]],
  // std::ostream::write, what `<< text` comes to, std::string's assign and append, and std::istream::read.
  [/^_ZNSt3__213basic_ostreamIc.*5writeEPKc/, [read(1, 2)]],
  [/^_ZNSt3__224__put_character_sequence/, [read(1, 2)]],
  [/^_ZNSt3__212basic_stringIc.*(6append|6assign|6__init|17__assign_external)EPKcm$/, [read(1, 2)]],
  [/^_ZNSt3__213basic_istreamIc.*4readEPc/, [write(1, 2)]],
  [/^_ZNSt3__213basic_ostream/, []],
  [/^_ZNSt3__26__sortI/, [{ kind: 'write', at: 0, end: 1 }]],
  // Memory that a command still uses must not be given back.
  [/^_Zd[la]Pvm/, [write(0, 1)]],
  [/^(_Zd[la]Pv|free$)/, [write(0)]],
  // The runtime accounts for what SYCL's own functions do with a pointer.
  [/^(llvm\.|__syclpad_|__cxa_|_Z[A-Z]*4sycl)/, []],
];

const FORMAT_ARGUMENTS = new Map(Object.entries({ printf: 0, fprintf: 1, sprintf: 1, snprintf: 2 }));

/** Undefined for a function that is not known, which may write through any pointer that it is given. */
export function effectsOf(
  callee: string,
  literalAt: (argument: number) => string | undefined,
): readonly Effect[] | undefined {
  const effects = EFFECTS.find(([pattern]) => pattern.test(callee))?.[1];
  const formatAt = FORMAT_ARGUMENTS.get(callee);
  return formatAt === undefined
    ? effects
    : [...(effects ?? []), ...printedStrings(literalAt(formatAt) ?? '', formatAt + 1)];
}

/** A precision, as in `%.*s`, may end a string that has no terminator, so those are left out. */
function printedStrings(format: string, firstArgument: number): Effect[] {
  const conversions = Array.from(format.matchAll(/%[^a-zA-Z%]*[hlLjzt]*[a-zA-Z%]/g), ([conversion]) => conversion);
  const uses = conversions.flatMap((conversion) =>
    conversion === '%%' ? [] : [...(conversion.match(/\*/g) ?? []), conversion],
  );
  return uses.flatMap((conversion, index) => (/^[^.l]*s$/.test(conversion) ? text(firstArgument + index) : []));
}
