/** What device code may not do, judged on everything that a kernel reaches, before the optimiser can erase it. */
import { DiagnosticError, type Diagnostic, type DiagnosticNote, type SourceLocation } from '../diagnostic.ts';
import { DebugInfo } from '../ir/text/debug-info.ts';
import { isConstant, NAME, symbolsIn, type Outline, type OutlineSymbol } from '../ir/text/outline.ts';
import type { CompileContext } from './context.ts';
import type { DeviceUnit } from './device-unit.ts';
import {
  callViolation,
  globalViolation,
  indirectCallViolation,
  instructionViolation,
  recursionViolation,
  type Violation,
} from './violations.ts';

const CALL = new RegExp(String.raw`\bcall .*?([@%])(${NAME})\(`);
const MOST_ERRORS = 20;

interface Call {
  readonly callee: string;
  readonly location?: SourceLocation;
}

interface Finding extends Violation {
  /** From the kernel to the function at fault, and then the fault itself. */
  readonly chain: readonly Call[];
}

/** Only the link can tell that a function is defined nowhere. */
export async function judgeRestrictions(
  context: CompileContext,
  { kernels, outline }: DeviceUnit,
  stage: 'compile' | 'link',
): Promise<void> {
  const walk = new CallGraphWalk(outline, stage === 'link');
  for (const kernel of kernels) walk.visit([{ callee: kernel.symbol, location: kernel.location }]);
  if (walk.findings.length === 0) return;

  const findings = mostTelling(walk.findings).slice(0, MOST_ERRORS);
  const readable = await demangler(
    context,
    findings.flatMap(({ subject = '', chain }) => [subject, ...chain.map(({ callee }) => callee)]),
  );
  throw new DiagnosticError(findings.map((finding) => toDiagnostic(finding, readable)));
}

class CallGraphWalk {
  readonly findings: Finding[] = [];
  private readonly visited = new Set<string>();
  private readonly debugInfo: DebugInfo;

  constructor(
    private readonly outline: Outline,
    private readonly isLinked: boolean,
  ) {
    this.debugInfo = new DebugInfo(outline.metadata);
  }

  visit(chain: readonly Call[]): void {
    const symbol = this.resolve(chain.at(-1)?.callee ?? '');
    if (!symbol || this.visited.has(symbol.name)) return;
    this.visited.add(symbol.name);
    for (const line of symbol.text.split('\n').slice(1)) {
      if (!/@|\b(call|alloca|fp128|x86_fp80)\b/.test(line)) continue;
      const location = this.debugInfo.locationOf(line);
      const [, sigil, callee = ''] = CALL.exec(line) ?? [];
      const extended = [...chain, { callee, location }];
      const report = (violation: Violation | undefined): void => {
        if (violation) this.findings.push({ ...violation, chain: extended });
      };

      report(instructionViolation(line));
      for (const name of symbolsIn(line)) report(this.judgeGlobal(name, new Set()));
      if (sigil === '%') report(indirectCallViolation(callee, symbol.text, this.outline));
      if (sigil !== '@') continue;
      const target = this.resolve(callee);
      if (!target?.isDefined) report(callViolation(callee, this.isLinked));
      else if (chain.some((call) => this.resolve(call.callee) === target)) report(recursionViolation(callee));
      else this.visit(extended);
    }
  }

  private resolve(name: string): OutlineSymbol | undefined {
    const symbol = this.outline.symbols.get(name);
    return symbol?.kind === 'alias' ? this.resolve(symbolsIn(symbol.text)[1] ?? '') : symbol;
  }

  /** A constant may hold the address of a variable. */
  private judgeGlobal(name: string, seen: Set<string>): Violation | undefined {
    const symbol = this.resolve(name);
    if (symbol?.kind !== 'variable' || seen.has(name)) return undefined;
    seen.add(name);
    if (!isConstant(symbol) || !symbol.isDefined) return globalViolation(name);
    return symbolsIn(symbol.text)
      .map((inner) => this.judgeGlobal(inner, seen))
      .find(Boolean);
  }
}

function userCalls({ chain }: Finding): (Call & { location: SourceLocation })[] {
  return chain.flatMap(({ callee, location }) => (location ? [{ callee, location }] : []));
}

/** One mistake drags in others from the standard library: keep the first by rank at each of the user's lines. */
function mostTelling(findings: readonly Finding[]): Finding[] {
  const byLine = new Map<string, Finding>();
  for (const finding of findings) {
    const location = userCalls(finding).at(-1)?.location;
    const line = `${location?.file ?? ''}:${location?.line ?? 0}`;
    if (finding.rank < (byLine.get(line)?.rank ?? Infinity)) byLine.set(line, finding);
  }
  return [...byLine.values()];
}

function toDiagnostic(finding: Finding, readable: (name: string) => string): Diagnostic {
  const [site, ...callers] = userCalls(finding).reverse();
  const notes: DiagnosticNote[] = [];
  if (site && site.location !== finding.chain.at(-1)?.location)
    notes.push({ message: `this happens inside '${readable(site.callee)}'` });
  for (const { callee, location } of callers) {
    const isKernel = location === finding.chain[0]?.location;
    notes.push({
      message: isKernel ? 'reached from this kernel' : `through this call to '${readable(callee)}'`,
      location,
    });
  }
  const message = finding.describe(readable(finding.subject ?? ''));
  return { severity: 'error', kind: finding.kind, message, locations: site ? [site.location] : [], notes };
}

async function demangler(context: CompileContext, symbols: readonly string[]): Promise<(symbol: string) => string> {
  const mangled = [...new Set(symbols)].filter((symbol) => symbol.startsWith('_Z'));
  // The link marks internal names with their unit.
  const bare = mangled.map((symbol) => symbol.replace(/\.u\d+$/, ''));
  const lines =
    mangled.length > 0 ? (await context.toolchain.run(['c++filt', '--no-params', ...bare])).messages.split('\n') : [];
  return (symbol) => (lines[mangled.indexOf(symbol)] ?? symbol).replace(/__2::|\[abi:\w+\]/g, '');
}
