/** Text from a file, a link or a program must not be able to move a terminal's cursor, or to turn a line round. */
const CONTROL = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** On one line, with each control character spelt out. */
export function printable(text: string): string {
  return text.replace(CONTROL, (control) => (control <= '\xff' ? `\\x${hexOf(control, 2)}` : jsonEscape(control)));
}

/** Keeps line ends and tabs. */
export function printableLines(text: string): string {
  return text.replace(/[^\t\n]+/g, printable);
}

/** `JSON.stringify` escapes only the controls of ASCII. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(CONTROL, (control) =>
    control === '\n' ? control : jsonEscape(control),
  );
}

function jsonEscape(character: string): string {
  return `\\u${hexOf(character, 4)}`;
}

function hexOf(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, '0');
}
