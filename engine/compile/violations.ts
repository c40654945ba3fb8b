/** The restrictions on device code: how each shows in LLVM IR, and what to tell the user. */
import type { Outline } from '../ir/text/outline.ts';
import { CATCH_MARKER } from './device-symbol.ts';

export interface Violation {
  readonly kind: string;
  /** Where a line breaks several restrictions, the lowest rank is the one to report. */
  readonly rank: number;
  /** The symbol that `describe` is given, demangled. */
  readonly subject?: string;
  describe(subject: string): string;
}

const violation = (kind: string, rank: number, describe: Violation['describe'], subject?: string): Violation => ({
  kind,
  rank,
  describe,
  subject,
});

const PRINTING_HINT = 'to print from a kernel, use sycl::stream or sycl::ext::oneapi::experimental::printf';

export function globalViolation(name: string): Violation {
  const describe = (variable: string): string =>
    /^std::w?(cout|cerr|clog)$/.test(variable)
      ? `a kernel cannot use the global variable '${variable}'; ${PRINTING_HINT}`
      : `a kernel cannot use '${variable.replace('guard variable for ', '')}', a global or static variable that is not a compile-time constant; make it constexpr, or copy it into a local variable that the kernel captures`;
  return violation(
    'mutable-global',
    name.startsWith('_ZNSt') && !/(cout|cerr|clog)E$/.test(name) ? 5 : 1,
    describe,
    name,
  );
}

export function recursionViolation(callee: string): Violation {
  return violation(
    'recursion',
    4,
    (name) => `a kernel cannot call a recursive function, and '${name}' calls itself; rewrite it as a loop`,
    callee,
  );
}

/** A call to a function with no definition in device code. */
export function callViolation(callee: string, isLinked: boolean): Violation | undefined {
  const cannotThrow = (rank: number): Violation =>
    violation(
      'exception',
      rank,
      () => 'a kernel cannot throw or catch exceptions; report the failure through memory, or use assert',
    );
  if (callee === CATCH_MARKER) return cannotThrow(0);
  if (/^(_Zn[wa]|_Zd[la]|(malloc|calloc|realloc|aligned_alloc|free)$)/.test(callee)) {
    return violation(
      'allocation',
      2,
      () =>
        'a kernel cannot allocate or free memory; use a fixed-size array, a local_accessor, or memory that the host allocated',
    );
  }
  if (/^__cxa_(allocate_exception|throw|rethrow)$|^_ZNSt.*__throw_/.test(callee)) return cannotThrow(3);
  if (callee === '__dynamic_cast') return violation('virtual-call', 4, () => 'a kernel cannot use dynamic_cast');
  if (!isLinked || /^(llvm\.|__syclpad_)/.test(callee)) return undefined;

  const describe = (name: string): string =>
    /^(f?printf|puts|putchar)$/.test(name)
      ? `a kernel cannot call '${name}'; ${PRINTING_HINT}`
      : `a kernel calls '${name}', which has no definition in device code; define it in this file or a header, or mark it SYCL_EXTERNAL where it is declared and defined`;
  return violation('undefined-function', 6, describe, callee);
}

/** A virtual call loads its target from a slot of a table, whose own load clang tags. */
export function indirectCallViolation(target: string, functionText: string, { metadata }: Outline): Violation {
  const definitionOf = (name: string): string =>
    functionText.split('\n').find((line) => line.startsWith(`  %${name} = `)) ?? '';
  const source = (line: string): string => definitionOf(/, ptr %([\w.]+)/.exec(line)?.[1] ?? '');
  const accessTag = metadata.get(Number(/!tbaa !(\d+)/.exec(source(source(definitionOf(target))))?.[1])) ?? '';
  const accessedType = metadata.get(Number(/!(\d+)/.exec(accessTag)?.[1])) ?? '';
  return accessedType.includes('vtable pointer')
    ? violation(
        'virtual-call',
        4,
        () => 'a kernel cannot call a virtual function; use a template, or a switch over the cases',
      )
    : violation(
        'function-pointer',
        4,
        () => 'a kernel cannot call through a function pointer; use a lambda or a function object',
      );
}

export function instructionViolation(line: string): Violation | undefined {
  const unsupported = (what: string): Violation => violation('unsupported', 4, () => `a kernel cannot use ${what}`);
  if (/\bcall [^@]* asm /.test(line)) return unsupported('inline assembly');
  if (/ = alloca .*, i32 %|@llvm\.stacksave/.test(line)) return unsupported('an array whose length is not a constant');
  if (line.includes('@llvm.va_start')) return unsupported('a variadic function');
  return /\bfp128\b/.test(line) && line.includes('!dbg') ? unsupported("'long double'") : undefined;
}
