/** What PowerShell and cmd spell otherwise than a POSIX shell. */

const SETTING = /(?<=^|[;&] ?)(?:\$env:(\w+) ?= ?|set ([A-Z_]\w*)=|set "([A-Z_]\w*)=)/gi;
const WORD = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\S)+/g;
/** A POSIX shell would only drop such a backslash. Markdown puts one before `_`, and a macro's value may need its own. */
const SEPARATOR = /(?<=[^\\])\\(?=[\p{L}\d.])/gu;
const QUOTED_PATH = /^([-/]\w+)?"([A-Z]:|\.\.?)\\/i;

export function fromWindowsShell(line: string): string {
  if (!/\\|\$env:|set /i.test(line)) return line;
  return line.replace(SETTING, asExport).replace(WORD, (word) => {
    if (QUOTED_PATH.test(word)) return word.replaceAll('\\', '/');
    return /["']|^[-/]D/.test(word) ? word : word.replace(SEPARATOR, '/');
  });
}

function asExport(_: string, powerShell?: string, cmd?: string, inQuotes?: string): string {
  return inQuotes === undefined ? `export ${powerShell ?? cmd ?? ''}=` : `export ${inQuotes}="`;
}
