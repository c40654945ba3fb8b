/** As DPC++ does, refuses a kernel that captures `this` without saying so: its author meant to copy a member. */
import { DiagnosticError, type Diagnostic } from '../diagnostic.ts';
import { decodeText } from '../formats/bytes.ts';
import { DebugInfo } from '../ir/text/debug-info.ts';
import type { Outline } from '../ir/text/outline.ts';
import { resolvePath, type SourceFiles } from '../toolchain/files.ts';
import type { FoundKernel } from './find-kernels.ts';

/** A lambda loads a captured `this` in its prologue, where no instruction has a line yet. */
const LOADS_THIS = /\n +(%\d+) = getelementptr [^\n!]*%class\.anon[^\n!]*\n +(%\d+) = load ptr, ptr \1,(?![^\n]*!dbg)/;
const DEFAULT_CAPTURE = /\[\s*[=&]\s*[,\]]/;
const NAMES_THIS = /[[,*]\s*this\s*[,\]]/;
const ADVICE =
  'in a member function, [=] captures the pointer `this`, and not the members. Copy them to local variables first, ' +
  'or capture [*this]; or, if the object is in USM, [this]';

export function refuseImplicitThis(kernels: readonly FoundKernel[], outline: Outline, files: SourceFiles): void {
  const lambdas = new Set(kernels.map(({ body }) => body));
  const debugInfo = new DebugInfo(outline.metadata);
  const errors = new Map<string, Diagnostic>();
  for (const { text } of outline.symbols.values()) {
    const head = text.slice(0, text.indexOf('\n'));
    const loaded = lambdas.has(head) ? LOADS_THIS.exec(text)?.[2] : undefined;
    const lambda = loaded === undefined ? undefined : debugInfo.locationOf(head);
    if (loaded === undefined || !lambda) continue;
    const source = files.read(resolvePath(files.workingDirectory, lambda.file));
    const line = (source && decodeText(source).split('\n')[lambda.line - 1]) ?? '';
    if (!DEFAULT_CAPTURE.test(line) || NAMES_THIS.test(line)) continue;
    const firstUse = new RegExp(`^.* ${loaded}\\b.*!dbg.*`, 'm').exec(text)?.[0];
    errors.set(`${lambda.file}:${lambda.line}`, {
      severity: 'error',
      kind: 'this-capture',
      message:
        "implicit capture of 'this' is not allowed for kernel functions: a device cannot reach the host's object",
      locations: [debugInfo.locationOf(firstUse ?? '') ?? lambda],
      notes: [{ message: ADVICE, location: lambda }],
    });
  }
  if (errors.size > 0) throw new DiagnosticError([...errors.values()]);
}
