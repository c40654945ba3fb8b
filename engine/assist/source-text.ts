/** What can be told of C++ source without a compiler. */
import { COMMENT_OR_LITERAL } from '../source/literals.ts';

/** The text with every comment and literal turned to spaces, so that offsets stay. */
export function codeOnly(text: string): string {
  return text.replace(new RegExp(COMMENT_OR_LITERAL, 'g'), (match) => ' '.repeat(match.length));
}

export function isInCode(text: string, offset: number): boolean {
  return codeOnly(`${text.slice(0, offset)}@${text.slice(offset)}`)[offset] === '@';
}

export function identifiersIn(text: string): Set<string> {
  return new Set(codeOnly(text).match(/\b[A-Za-z_]\w*/g));
}

export interface Call {
  /** Where the name ends that stands before the bracket and any template arguments. */
  readonly nameEnd: number;
  /** Counted from 0. */
  readonly argument: number;
  readonly argumentStart: number;
}

const MAX_CALL_LENGTH = 4000;
const NOT_A_CALL = /^(if|for|while|switch|catch|return|sizeof|else|do|try|const|mutable|noexcept|override)$/;

/** The call or braced initializer whose arguments hold the offset. None inside a block, such as a lambda's body. */
export function callAround(text: string, offset: number): Call | undefined {
  const start = Math.max(offset - MAX_CALL_LENGTH, 0);
  const code = withoutTemplateArguments(codeOnly(text).slice(start, offset));
  const commas: number[] = [];
  for (let at = code.length - 1, depth = 0; at >= 0; at--) {
    const character = code.charAt(at);
    if (')]}'.includes(character)) depth++;
    else if (depth > 0) depth -= '([{'.includes(character) ? 1 : 0;
    else if (character === ',') commas.push(at);
    else if (character === ';' || character === '[') return undefined;
    else if (character === '(' || character === '{') {
      const before = code.slice(0, at).trimEnd();
      const [name] = /\w*$/.exec(before.slice(-80)) ?? [];
      if (!name || NOT_A_CALL.test(name)) return undefined;
      return { nameEnd: start + before.length, argument: commas.length, argumentStart: start + (commas[0] ?? at) + 1 };
    }
  }
  return undefined;
}

const MAX_TEMPLATE_DEPTH = 4;

/** Blanks whatever looks like `<int, 2>`. */
export function withoutTemplateArguments(code: string): string {
  let plain = code;
  for (let depth = 0; depth < MAX_TEMPLATE_DEPTH; depth++) {
    plain = plain.replace(/(?<=\w)<[\w\s:,*+-]{0,300}>/g, (match) => ' '.repeat(match.length));
  }
  return plain;
}
