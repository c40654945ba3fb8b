import type { KernelInfo } from '../ir/kernel.ts';

const LONGEST_DEMANGLED = 4096;

/** The name of a kernel's class, or the place of its lambda. Any other name, such as a template's, stays mangled. */
export function kernelLabel({ name, location }: Pick<KernelInfo, 'name' | 'location'>): string {
  const isLambda = name.includes('Ul') && /E\d*_E?$/.test(name);
  if (isLambda) return location ? `lambda at ${location.file}:${location.line}` : name;
  if (name.length > LONGEST_DEMANGLED) return name;
  const [, reduced] = /^_ZTSN4sycl6detail14reduction_foldI(.*)EE$/.exec(name) ?? [];
  if (reduced !== undefined)
    return `reduction_fold<${kernelLabel({ name: `_ZTS${reduced}`, location }).replace(/^_ZTS.*/, '…')}>`;
  const [, nested] = /^_ZTSN(.*)E$/.exec(name) ?? [];
  // A class that is declared in a function comes after the function's own name, which starts with Z and ends with E.
  const starts = name.startsWith('_ZTSZ')
    ? [...name.matchAll(/E(?=\d)/g)].map(({ index }) => index + 1)
    : ['_ZTS'.length];
  const candidates = nested === undefined ? starts.map((start) => name.slice(start)) : [nested];
  return (
    candidates
      .map(identifiers)
      .findLast((parts) => parts.length > 0)
      ?.join('::') ?? name
  );
}

/** Empty unless the whole text is a run of identifiers, each after its length. */
function identifiers(text: string): string[] {
  const parts: string[] = [];
  for (let rest = text; rest !== '';) {
    const [digits] = /^[1-9]\d*/.exec(rest) ?? [];
    if (digits === undefined) return [];
    const end = digits.length + Number(digits);
    if (end > rest.length) return [];
    parts.push(rest.slice(digits.length, end));
    rest = rest.slice(end);
  }
  return parts.filter((part) => part !== '_GLOBAL__N_1');
}
