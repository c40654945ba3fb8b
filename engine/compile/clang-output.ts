/** Turns what clang prints into diagnostics at the user's lines, and into the text that is worth reading. */
import type { Diagnostic, DiagnosticNote, SourceLocation } from '../diagnostic.ts';
import { lookalikeAdvice } from '../source/typography.ts';
import { tidyPath } from '../toolchain/files.ts';
import { isToolchainPath, ROOT, scratchPath, SYCL_INCLUDE } from '../toolchain/layout.ts';
import { BUILD_LIMITS } from '../toolchain/limits.ts';

const HEADLINE = /^(?:(.+?):(\d+):(\d+): |[^:\s]+: )?(?:fatal )?(error|warning|note): (.*)$/;
const INCLUDED_FROM = /^In file included from (.+):(\d+):$/;
/** The linker is given each object in a folder of its own. */
const SCRATCH_FOLDER = new RegExp(`${scratchPath('')}(\\d+/)?`, 'g');
const STATIC_ASSERTION = /^static assertion failed(?: due to requirement '.*')?: /;
const TEMPLATE_TRAIL =
  /^(in instantiation|while substituting|while checking|\(skipping|expanded from|expression evaluates)/;
const ASSUMES_WIDE_LONG =
  /\[-Wshift-count-overflow\]|'(?:const )?(?:(?:unsigned )?long|(?:std::)?(?:size_t|ptrdiff_t))'.*\[-W(?:constant-conversion|integer-overflow|shift-overflow|literal-conversion)\]/;
const WIDTH_NOTE =
  "'long', 'size_t' and pointers have 32 bits in syclpad; for 64 bits use 'std::int64_t', 'std::uint64_t' or the suffix 'LL'";

/** One error, warning or note, with the source excerpt under it. */
interface Message {
  readonly severity: Diagnostic['severity'];
  readonly text: string;
  readonly location?: SourceLocation;
  readonly includedFrom: SourceLocation[];
  readonly excerpt: string[];
}

export function readClangOutput(output: string, kind: string): { text: string; diagnostics: Diagnostic[] } {
  const { groups, preamble } = splitMessages(output.replaceAll(SCRATCH_FOLDER, ''));
  const shown = withoutFlood(groups).map(condense);
  return {
    text: [...preamble, ...shown.flat().flatMap(printMessage)].map((line) => `${line}\n`).join(''),
    diagnostics: shown.flatMap(([main, ...notes]) => (main ? [toDiagnostic(main, notes, kind)] : [])),
  };
}

function splitMessages(output: string): { groups: Message[][]; preamble: string[] } {
  const groups: Message[][] = [];
  const preamble: string[] = [];
  let includedFrom: SourceLocation[] = [];
  for (const line of output.split('\n')) {
    const [, includer, includeLine] = INCLUDED_FROM.exec(line) ?? [];
    const [, file, row, column, severity, text = ''] = HEADLINE.exec(line) ?? [];
    if (includer) includedFrom.push({ file: tidyPath(includer), line: Number(includeLine), column: 1 });
    else if (severity) {
      const location = file ? { file: tidyPath(file), line: Number(row), column: Number(column) } : undefined;
      const message: Message = { severity: severity as Message['severity'], text, location, includedFrom, excerpt: [] };
      const open = severity === 'note' ? groups.at(-1) : undefined;
      if (open) open.push(message);
      else groups.push([message]);
      includedFrom = [];
    } else if (line !== '' && !/^\d+ (warning|error).* generated\.$/.test(line))
      (groups.at(-1)?.at(-1)?.excerpt ?? preamble).push(line);
  }
  return { groups, preamble };
}

/** clang limits its errors, and not its warnings. */
function withoutFlood(groups: Message[][]): Message[][] {
  let warnings = 0;
  const kept = groups.filter(([main]) => main?.severity !== 'warning' || ++warnings <= BUILD_LIMITS.warnings);
  const text = `${groups.length - kept.length} more warnings are not shown`;
  return kept.length < groups.length ? [...kept, [{ severity: 'note', text, includedFrom: [], excerpt: [] }]] : kept;
}

function isUsers(location: SourceLocation | undefined): location is SourceLocation {
  return location !== undefined && !isToolchainPath(location.file) && !location.file.startsWith('<');
}

/** Drops the trail through library templates, and moves a message that our headers wrote to the line that earned it. */
function condense([main, ...allNotes]: Message[]): Message[] {
  if (!main) return [];
  const notes = allNotes.filter((note) => isUsers(note.location) || !TEMPLATE_TRAIL.test(note.text));
  const advice = adviceOn(main.text);
  if (advice !== undefined) notes.push({ severity: 'note', text: advice, includedFrom: [], excerpt: [] });

  const cause = notes.find((note) => isUsers(note.location));
  if (cause && main.location?.file.startsWith(SYCL_INCLUDE) && STATIC_ASSERTION.test(main.text)) {
    const moved = { ...cause, severity: main.severity, text: main.text.replace(STATIC_ASSERTION, '') };
    return [moved, ...notes.filter((note) => note !== cause)];
  }
  return [main, ...notes];
}

function adviceOn(message: string): string | undefined {
  if (ASSUMES_WIDE_LONG.test(message)) return WIDTH_NOTE;
  // clang does not say which space it has met.
  if (message.endsWith('[-Wunicode-whitespace]')) return lookalikeAdvice('\u00a0');
  const code = /character <U\+([\dA-F]{4})>/.exec(message)?.[1];
  return code === undefined ? undefined : lookalikeAdvice(String.fromCharCode(parseInt(code, 16)));
}

function printMessage({ severity, text, location, includedFrom, excerpt }: Message): string[] {
  const place = location ? `${shownPath(location.file)}:${location.line}:${location.column}: ` : '';
  const includes = includedFrom.filter(isUsers).map(({ file, line }) => `In file included from ${file}:${line}:`);
  return [...includes, `${place}${severity}: ${text}`, ...excerpt];
}

function shownPath(path: string): string {
  return path.replace(`${SYCL_INCLUDE}/`, '').replace(`${ROOT}/`, '');
}

function toDiagnostic(main: Message, notes: readonly Message[], kind: string): Diagnostic {
  const candidates = [main.location, ...notes.map((note) => note.location), ...main.includedFrom.toReversed()];
  const toNote = ({ text, location }: Message): DiagnosticNote =>
    isUsers(location) ? { message: text, location } : { message: text };
  return {
    severity: main.severity,
    kind,
    message: main.text,
    locations: candidates.filter(isUsers).slice(0, 1),
    notes: notes.map(toNote),
  };
}
