/** The expressions of `math(EXPR)`. */
import { NotUnderstood } from './configuration.ts';
import { NESTING_LIMIT } from './syntax.ts';

/** From the loosest to the tightest. */
const OPERATORS: readonly Partial<Record<string, (a: number, b: number) => number>>[] = [
  { '<<': (a, b) => a * 2 ** b, '>>': (a, b) => Math.floor(a / 2 ** b) },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
];

export function calculate(expression: string): number {
  const tokens = expression.match(/0x[\da-f]+|\d+|<<|>>|\S/gi)?.reverse() ?? [];
  const read = (level: number, depth: number): number => {
    const operators = OPERATORS[level];
    if (depth > NESTING_LIMIT) return NaN;
    if (!operators) {
      const token = tokens.pop();
      if (token === '-') return -read(level, depth + 1);
      if (token !== '(') return Number(token);
      const value = read(0, depth + 1);
      return tokens.pop() === ')' ? value : NaN;
    }
    let value = read(level + 1, depth);
    for (let apply; (apply = operators[tokens.at(-1) ?? '']);) {
      tokens.pop();
      value = apply(value, read(level + 1, depth));
    }
    return value;
  };
  const value = read(0, 0);
  if (tokens.length > 0 || !Number.isSafeInteger(value)) throw new NotUnderstood(`the expression '${expression}'`);
  return value;
}
