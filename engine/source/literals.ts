/** An unfinished comment or raw string runs to the end, as it does for the compiler. */
export const COMMENT_OR_LITERAL = [
  String.raw`//.*`,
  String.raw`/\*[^]*?(?:\*/|$)`,
  String.raw`R"(?<fence>\w{0,16})\([^]*?(?:\)\k<fence>"|$)`,
  String.raw`(?<!\\)"(?:\\.|[^"\\\n]){0,2000}"`,
  String.raw`'(?:\\.\w{0,8}|[^'\\\n])'`,
].join('|');

export function withoutComments(text: string): string {
  return text.replace(new RegExp(COMMENT_OR_LITERAL, 'g'), (match) => (match.startsWith('/') ? '' : match));
}
