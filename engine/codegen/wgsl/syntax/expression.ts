export type WgslType = 'bool' | 'u32' | 'f32' | 'vec2u';

/** A name in a function, compared by identity. */
export interface Variable {
  readonly name: string;
  readonly type: WgslType;
}

/** WGSL text, with what scoping and the uniformity analysis need to know about it. */
export interface Expression {
  readonly text: string;
  readonly reads: readonly Variable[];
  /** WGSL assumes that it differs between invocations, even when all that it reads is uniform. */
  readonly varies: boolean;
  /** It needs parentheses to be an operand. */
  readonly compound: boolean;
}

type Part = Expression | string;

export function atom(text: string): Expression {
  return { text, reads: [], varies: false, compound: false };
}

export function read(variable: Variable): Expression {
  return { ...atom(variable.name), reads: [variable] };
}

export function varying(expression: Expression): Expression {
  return { ...expression, varies: true };
}

/** A template for a call, an element or a member, whose parts stand between brackets or commas. */
export function primary(strings: TemplateStringsArray, ...parts: Part[]): Expression {
  return join(strings, parts, false);
}

/** A template for operators. WGSL refuses most mixtures of them, so compound parts get parentheses. */
export function compound(strings: TemplateStringsArray, ...parts: Part[]): Expression {
  return join(strings, parts.map(parenthesized), true);
}

export function call(name: string, ...operands: Expression[]): Expression {
  const separators = operands.map((_, index) => (index === 0 ? `${name}(` : ', '));
  // WGSL would read `a < b, c > d` as a template.
  const parts = operands.map((each, index) =>
    index < operands.length - 1 && each.text.includes(' < ') ? parenthesized(each) : each,
  );
  return operands.length === 0 ? atom(`${name}()`) : join([...separators, ')'], parts, false);
}

export function not(condition: Expression): Expression {
  return { ...compound`!${condition}`, compound: false };
}

export function unsigned(value: number | bigint): string {
  return value < 1 << 16 ? `${value}u` : `0x${value.toString(16)}u`;
}

function parenthesized(part: Part): Part {
  return typeof part !== 'string' && part.compound ? primary`(${part})` : part;
}

function join(strings: readonly string[], parts: readonly Part[], isCompound: boolean): Expression {
  const expressions = parts.map((part) => (typeof part === 'string' ? atom(part) : part));
  return {
    text: strings.map((piece, index) => piece + (expressions[index]?.text ?? '')).join(''),
    reads: expressions.flatMap((each) => each.reads),
    varies: expressions.some((each) => each.varies),
    compound: isCompound,
  };
}
