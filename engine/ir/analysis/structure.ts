import { present } from '../../expect.ts';
import { entryOf, phisOf, terminatorOf } from '../control-flow.ts';
import type { Block, InstructionOf, IrFunction, Value } from '../ir.ts';
import { operand } from '../rewrite.ts';
import { Dominators } from './dominators.ts';
import { placeBlocks, type Placement } from './placement.ts';

/** Registers follow dominance, not these scopes: one that is defined inside a statement may be used after it. */
export type Statement =
  /** The block's instructions, less its phis and its terminator. */
  | { kind: 'code'; block: Block }
  /** Assigns the phis of `to`, all at once. */
  | { kind: 'edge'; from: Block; to: Block }
  | { kind: 'if'; condition: Value; negated: boolean; then: Statement[]; otherwise: Statement[] }
  | { kind: 'switch'; value: Value; arms: SwitchArm[] }
  /** The end of the body repeats it. */
  | { kind: 'loop'; label: number; body: Statement[] }
  /** Runs once. It is there only because some `break` names it. */
  | { kind: 'block'; label: number; body: Statement[] }
  | { kind: 'break'; label: number }
  | { kind: 'continue'; label: number }
  | { kind: 'return'; value?: Value }
  | { kind: 'unreachable' };

/** Exactly one arm is the default, and none falls into the next. */
export interface SwitchArm {
  cases: bigint[];
  isDefault: boolean;
  body: Statement[];
}

/** The control flow of a reducible function, all of whose blocks are reachable, as nested statements. */
export function structurize(fn: IrFunction): Statement[] {
  return new Structurizer(fn).collect({ depth: 0 }, () => entryOf(fn));
}

/** Past this depth a chain of conditions becomes a run of early exits, since shading languages limit nesting. */
const COMFORTABLE_DEPTH = 12;

/** An enclosing loop or block. */
interface Scope {
  readonly label: number;
  readonly breakTarget?: Block;
  readonly continueTarget?: Block;
  readonly outer?: Scope;
}

/** What surrounds a list of statements. */
interface Context {
  /** Where control goes from the end of the list. */
  readonly next?: Block;
  readonly scope?: Scope;
  readonly depth: number;
}

/** Appends statements, and gives the block whose code must follow them. Long functions thus need no deep recursion. */
type Writer = (out: Statement[], context: Context) => Block | undefined;

class Structurizer {
  private readonly dominators: Dominators;
  private readonly placement: Placement;
  private readonly placed: ReadonlySet<Block>;
  private readonly brokenScopes = new Set<Scope>();
  private labelCount = 0;

  constructor(fn: IrFunction) {
    this.dominators = new Dominators(fn);
    this.placement = placeBlocks(fn, this.dominators);
    this.placed = new Set([...this.placement.afterLoop.values(), ...this.placement.afterBranch.values()].flat());
  }

  collect(context: Context, start: Writer): Statement[] {
    const out: Statement[] = [];
    let block = start(out, context);
    while (block) block = this.writeBlock(out, context, block);
    return out;
  }

  private writeBlock(out: Statement[], context: Context, block: Block): Block | undefined {
    const code = this.followedBy(present(this.placement.afterBranch.get(block)), (list, inner) =>
      this.writeTerminator(list, inner, block),
    );
    const body: Writer = (list, inner) => {
      list.push({ kind: 'code', block });
      return code(list, inner);
    };
    const exits = this.placement.afterLoop.get(block);
    return (exits ? this.followedBy(exits, this.loop(block, body)) : body)(out, context);
  }

  private loop(header: Block, body: Writer): Writer {
    return (out, { next, scope: outer, depth }) => {
      const scope = { label: this.labelCount++, breakTarget: next, continueTarget: header, outer };
      const statements = this.collect({ next: header, scope, depth: depth + 1 }, body);
      out.push({ kind: 'loop', label: scope.label, body: statements });
      return undefined;
    };
  }

  /** Each follower comes after a block that holds all before it, so that any of that can reach it with a break. */
  private followedBy(followers: readonly Block[], first: Writer): Writer {
    const last = followers.at(-1);
    if (!last) return first;
    return (out, context) => {
      const scope = { label: this.labelCount++, breakTarget: last, outer: context.scope };
      const body = this.collect({ ...context, next: last, scope }, this.followedBy(followers.slice(0, -1), first));
      if (this.brokenScopes.has(scope)) out.push({ kind: 'block', label: scope.label, body });
      else out.push(...body);
      return last;
    };
  }

  private writeTerminator(out: Statement[], context: Context, block: Block): Block | undefined {
    const terminator = terminatorOf(block);
    if (terminator.op === 'br' || terminator.op === 'switch') {
      const [only, ...others] = new Set(terminator.targets);
      if (others.length === 0) return this.writeEdge(out, context, block, present(only));
      if (terminator.op === 'br') return this.writeIf(out, context, block, terminator);
      out.push(this.switchOf(context, block, terminator));
    } else {
      out.push(terminator.op === 'ret' ? { kind: 'return', value: terminator.operands[0] } : { kind: 'unreachable' });
    }
    return undefined;
  }

  private writeIf(out: Statement[], context: Context, from: Block, branch: InstructionOf<'br'>): Block | undefined {
    const [ifTrue, ifFalse] = [present(branch.targets[0]), present(branch.targets[1])];
    const writeTest = (target: Block, then: Statement[], otherwise: Statement[] = []): void => {
      out.push({ kind: 'if', condition: operand(branch, 0), negated: target !== ifTrue, then, otherwise });
    };
    const trueIsShorter = this.armSize(from, ifTrue) <= this.armSize(from, ifFalse);
    const [short, long] = trueIsShorter ? [ifTrue, ifFalse] : [ifFalse, ifTrue];

    const mustExit = context.depth >= COMFORTABLE_DEPTH && this.armSize(from, long) > 1;
    const shortArm = this.arm(mustExit ? { ...context, next: undefined } : context, from, short);
    if (mustExit || endsInJump(shortArm)) {
      writeTest(short, shortArm);
      return this.writeEdge(out, context, from, long);
    }
    const longArm = this.arm(context, from, long);
    if (endsInJump(longArm) || shortArm.length === 0) {
      writeTest(long, longArm);
      out.push(...shortArm);
    } else if (trueIsShorter) {
      writeTest(short, shortArm, longArm);
    } else {
      writeTest(long, longArm, shortArm);
    }
    return undefined;
  }

  private switchOf(context: Context, from: Block, instruction: InstructionOf<'switch'>): Statement {
    const { targets, cases } = instruction;
    const arms = [...new Set(targets)].map((target) => ({
      cases: cases.filter((_, index) => targets[index + 1] === target),
      isDefault: target === targets[0],
      body: this.arm(context, from, target),
    }));
    return { kind: 'switch', value: operand(instruction, 0), arms: [...arms.slice(1), ...arms.slice(0, 1)] };
  }

  private arm(context: Context, from: Block, to: Block): Statement[] {
    return this.collect({ ...context, depth: context.depth + 1 }, (out, inner) => this.writeEdge(out, inner, from, to));
  }

  private armSize(from: Block, to: Block): number {
    return this.sitsAtEdge(from, to) ? this.dominators.subtreeSize(to) : 0;
  }

  private sitsAtEdge(from: Block, to: Block): boolean {
    return !this.placed.has(to) && !this.dominators.dominates(to, from);
  }

  private writeEdge(out: Statement[], context: Context, from: Block, to: Block): Block | undefined {
    if (phisOf(to).length > 0) out.push({ kind: 'edge', from, to });
    if (this.sitsAtEdge(from, to)) return to;
    if (to !== context.next) out.push(this.jump(context.scope, to));
    return undefined;
  }

  private jump(innermost: Scope | undefined, to: Block): Statement {
    let scope = present(innermost, `a way to block ${to.name}`);
    while (scope.continueTarget !== to && scope.breakTarget !== to) {
      scope = present(scope.outer, `a way to block ${to.name}`);
    }
    if (scope.continueTarget === to) return { kind: 'continue', label: scope.label };
    const first = present(to.instructions[0]);
    const isPlainBreak = scope === innermost && scope.continueTarget;
    if (first.op === 'ret' && !isPlainBreak) return { kind: 'return', value: first.operands[0] };
    this.brokenScopes.add(scope);
    return { kind: 'break', label: scope.label };
  }
}

function endsInJump(statements: readonly Statement[]): boolean {
  const kind = statements.at(-1)?.kind;
  return kind === 'break' || kind === 'continue' || kind === 'return' || kind === 'unreachable';
}
