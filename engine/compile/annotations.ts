import { NAME, type Outline } from '../ir/text/outline.ts';
import { cStringIn } from '../ir/text/strings.ts';

export const ANNOTATIONS = 'llvm.global.annotations';

/** One use of clang's `annotate` attribute on a function. */
export interface Annotation {
  readonly symbol: string;
  readonly name: string;
  readonly values: readonly number[];
}

const ENTRY = new RegExp(
  String.raw`\{ ptr @(${NAME}), ptr @(${NAME}), ptr @${NAME}, i32 \d+, ptr (?:null|@(${NAME})) \}`,
  'g',
);

export function readAnnotations({ symbols }: Outline): Annotation[] {
  const textOf = (name: string): string => symbols.get(name)?.text ?? '';
  return Array.from(textOf(ANNOTATIONS).matchAll(ENTRY), ([, symbol = '', name = '', values = '']) => ({
    symbol,
    name: cStringIn(textOf(name)) ?? '',
    values: integersIn(textOf(values)),
  }));
}

function integersIn(definition: string): number[] {
  if (definition.includes('zeroinitializer')) return Array.from(definition.matchAll(/\bi\d+\b/g), () => 0);
  return Array.from(definition.matchAll(/\bi\d+ (-?\d+)/g), ([, value]) => Number(value));
}
