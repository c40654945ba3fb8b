/** A Markdown parser takes quadratic time on some texts, and a stranger's notes must not freeze the tab. */
const MAX_CHARACTERS = 50_000;
const MAX_MARKS = 4000;
const MAX_NESTING = 16;

const TOO_DEEP = new RegExp(String.raw`^[ \t]*(?:(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])[ \t]*){${MAX_NESTING + 1}}`, 'm');

export function whyNotFormatted(markdown: string): string | undefined {
  if (markdown.length > MAX_CHARACTERS) return `they have more than ${MAX_CHARACTERS.toLocaleString('en')} characters`;
  if (markdown.replace(/[^*_~`[\]<>|+-]/g, '').length > MAX_MARKS) {
    return `they have more than ${MAX_MARKS.toLocaleString('en')} formatting marks`;
  }
  return TOO_DEEP.test(markdown) ? `they nest lists or quotations more than ${MAX_NESTING} deep` : undefined;
}
