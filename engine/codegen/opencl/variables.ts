import { getOrAdd } from '../../get-or-add.ts';
import { usesOf, type Use } from '../../ir/analysis/uses.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../../ir/ir.ts';
import { atom, literal, typeName, type Expression } from './syntax.ts';

/** A longer expression gets a variable of its own. */
const LONGEST_INLINED = 48;
const NAMES_PER_LINE = 12;

/** What stands for each register of a function: a variable, or the expression that computes it. */
export class Variables {
  private readonly uses: ReadonlyMap<Value, readonly Use[]>;
  private readonly expressions = new Map<Register, Expression>();
  /** Those that outlive their block, and so are declared at the top of the function, by type. */
  private readonly hoisted = new Map<string, string[]>();
  private readonly invariants = new Set<string>();
  private count = 0;

  constructor(fn: IrFunction) {
    this.uses = usesOf(fn);
  }

  readonly expressionOf = (value: Value): Expression =>
    value.kind === 'register' ? (this.expressions.get(value) ?? atom(this.hoist(value))) : literal(value);

  /** Gives `type name`, for a new variable. */
  declare(register: Register): string {
    return `${typeName(register.type)} ${this.name(register)}`;
  }

  substitute(register: Register, expression: Expression): void {
    this.expressions.set(register, expression);
  }

  /** For what never changes, computed once at the top: a driver may take long over each call that it inlines. */
  substituteInvariant(register: Register, name: string, text: string): void {
    this.invariants.add(`const ${typeName(register.type)} ${name} = ${text};`);
    this.substitute(register, atom(name));
  }

  /** A phi changes its variable, so no expression may wait until then to be computed. */
  canInline(register: Register, { text }: Expression, { location }: Instruction, block: Block): boolean {
    const [use, another] = this.uses.get(register) ?? [];
    if (!use || another || use.block !== block || use.user.op === 'phi') return false;
    const isSameLine = location?.line === use.user.location?.line && location?.file === use.user.location?.file;
    return text.length <= LONGEST_INLINED && (isSameLine || !location);
  }

  /** The statement that gives a register of this block its value. */
  assignment(register: Register, { text }: Expression, block: Block): string {
    const uses = this.uses.get(register);
    if (!uses) return `${text};`;
    const staysInBlock = uses.every((use) => use.block === block);
    return `${staysInBlock ? this.declare(register) : this.expressionOf(register).text} = ${text};`;
  }

  declarations(): string[] {
    const variables = [...this.hoisted].flatMap(([type, names]) =>
      Array.from(
        { length: Math.ceil(names.length / NAMES_PER_LINE) },
        (_, line) => `${type} ${names.slice(line * NAMES_PER_LINE, (line + 1) * NAMES_PER_LINE).join(', ')};`,
      ),
    );
    return [...this.invariants, ...variables];
  }

  private hoist(register: Register): string {
    const [type, name] = [typeName(register.type), this.name(register)];
    getOrAdd(this.hoisted, type, () => []).push(name);
    return name;
  }

  private name(register: Register): string {
    const name = `v${this.count++}`;
    this.substitute(register, atom(name));
    return name;
  }
}
