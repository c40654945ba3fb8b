/**
 * Reads what `-code-completion-at` prints. In its notation `[#…#]` is information such as a result type, `<#…#>` is a
 * parameter, and `{#…#}` is optional.
 */

export interface Completion {
  readonly name: string;
  readonly kind: 'function' | 'variable' | 'type' | 'namespace' | 'keyword' | 'macro';
  /** One for each overload. */
  readonly declarations: readonly string[];
  /** From a documentation comment. */
  readonly comment?: string;
  /** The user's files already use this name. */
  readonly isFamiliar: boolean;
}

export interface Signature {
  readonly label: string;
  /** Where the label has the parameter that is being typed. */
  readonly active?: readonly [start: number, end: number];
}

export interface Suggestions {
  readonly completions: readonly Completion[];
  readonly signatures: readonly Signature[];
}

const COMPLETION = /^COMPLETION: (\w+)(?:<[^:]*>)?(?: \(([\w,]+)\))?(?: : (.*?)(?: : (.*))?)?$/;
const INTERNAL_NAME = /^(_|syclpad|detail$|property_owner$)/i;
const INTERNAL_PARAMETER = /\{#(, )?<#[^#]*(detail::|call_site)[^#]*#>#\}/g;

/** `ownNames` are the identifiers in the user's files, which are offered even if they look like a library's own. */
export function readSuggestions(output: string, ownNames: ReadonlySet<string>): Suggestions {
  const lines = output.split('\n');
  const completions = new Map<string, Completion>();
  for (const line of lines) {
    const completion = readCompletion(line, ownNames);
    if (completion) completions.set(completion.name, merge(completions.get(completion.name), completion));
  }
  const overloads = new Set(lines.flatMap((line) => /^OVERLOAD: (.*)/.exec(line)?.[1] ?? []));
  return { completions: [...completions.values()], signatures: [...overloads].map(readSignature) };
}

function readCompletion(line: string, ownNames: ReadonlySet<string>): Completion | undefined {
  const [, label, tags = '', form = '', comment] = COMPLETION.exec(line) ?? [];
  const isPattern = label === 'Pattern' && !form.includes(label);
  const name = isPattern ? /^(?:\[#.*?#\])?(\w+)/.exec(form)?.[1] : label;
  if (name === undefined || /Inaccessible|Hidden/.test(tags)) return undefined;
  const isFamiliar = ownNames.has(name);
  if (INTERNAL_NAME.test(name) && !isFamiliar) return undefined;
  const kind = isPattern || form === '' ? 'keyword' : kindOf(name, form);
  // After `object.`, clang offers each base class as a qualifier.
  if (kind === 'namespace' && tags.includes('InBase')) return undefined;
  const declarations = kind === 'function' || kind === 'variable' ? [plainText(form)] : [];
  return { name, kind, declarations, comment, isFamiliar };
}

function kindOf(name: string, form: string): Completion['kind'] {
  if (form.endsWith('::')) return 'namespace';
  if (form.startsWith('[#')) return form.replace(/\[#.*?#\]/g, '').includes('(') ? 'function' : 'variable';
  return /^[A-Z][A-Z\d_]+$/.test(name) ? 'macro' : 'type';
}

function merge(known: Completion | undefined, next: Completion): Completion {
  return known ? { ...known, declarations: [...new Set([...known.declarations, ...next.declarations])] } : next;
}

function readSignature(form: string): Signature {
  const [before = '', parameter, after] = plainText(form.replace(/<#(.*)#>/, '\n$1\n')).split('\n');
  if (parameter === undefined) return { label: before };
  return { label: before + parameter + (after ?? ''), active: [before.length, before.length + parameter.length] };
}

function plainText(form: string): string {
  return form
    .replace(INTERNAL_PARAMETER, '')
    .replace(/\[#[^#]*::#\]/g, '')
    .replace(/^\[#([^#]*)#\]/, (_, type: string) =>
      /detail::|\b__/.test(type) ? 'auto ' : type.replace(/[^*&]$/, '$& '),
    )
    .replace(/[[<{]#|#[\]>}]/g, '')
    .replace(/\bdetail::/g, '');
}
