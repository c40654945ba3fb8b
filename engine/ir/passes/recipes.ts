import { getOrAdd } from '../../get-or-add.ts';
import type { Builder } from '../builder.ts';
import { FIXED_FOR_AN_ITEM } from '../intrinsics.ts';
import { DIVISIONS, type Instruction, type IrFunction, type Register, type Value } from '../ir.ts';
import { definitionsOf, operand } from '../rewrite.ts';
import { register } from '../values.ts';

const CHEAP: ReadonlySet<string> = new Set(
  'add sub mul shl lshr ashr and or xor trunc zext sext ptradd inttoptr ptrtoint bitcast icmp select freeze'.split(' '),
);
const DIVISION_COST = 10;
const LONGEST_RECIPE = 8;

export interface RecipeOptions {
  /** In instructions. */
  readonly longest?: number;
  /** Values that cost next to nothing to keep, so that recipes may start from them. */
  readonly isStaple?: (value: Register) => boolean;
}

/** The values that are cheaper to work out again, from ids and arguments, than to keep. */
export class Recipes {
  private readonly definitions: Map<Register, Instruction>;
  private readonly costs = new Map<Register, number>();
  private readonly staples = new Set<Value>();

  constructor(
    private readonly fn: IrFunction,
    private readonly options: RecipeOptions = {},
  ) {
    this.definitions = definitionsOf(fn);
  }

  has(value: Register): boolean {
    return this.costOf(value) <= (this.options.longest ?? LONGEST_RECIPE);
  }

  /** What must be kept in order to have this value again: itself, if it has no recipe. */
  ingredientsOf(value: Value): Register[] {
    if (value.kind !== 'register') return [];
    if (!this.has(value) || this.staples.has(value)) return [value];
    return this.definitions.get(value)?.operands.flatMap((each) => this.ingredientsOf(each)) ?? [];
  }

  rebuild(builder: Builder, value: Value, rebuilt: Map<Value, Value>): Value {
    const source = value.kind === 'register' ? this.definitions.get(value) : undefined;
    const known = source ? rebuilt.get(value) : value;
    if (known || !source) return known ?? value;
    const result = register(value.type);
    builder.append({
      ...source,
      result,
      operands: source.operands.map((each) => this.rebuild(builder, each, rebuilt)),
    });
    rebuilt.set(value, result);
    return result;
  }

  private costOf(value: Value): number {
    if (value.kind !== 'register') return 0;
    const source = this.definitions.get(value);
    if (!source) return 0;
    return getOrAdd(this.costs, value, () => {
      const cost = this.measure(source);
      if (cost <= 1 || !this.options.isStaple?.(value)) return cost;
      this.staples.add(value);
      return 0;
    });
  }

  private measure(source: Instruction): number {
    if (source.op === 'call') return FIXED_FOR_AN_ITEM.includes(source.callee) ? 0 : Infinity;
    if (source.op === 'load') return this.isArgument(operand(source, 0)) ? 0 : Infinity;
    const own = CHEAP.has(source.op) ? 1 : DIVISIONS.includes(source.op) ? DIVISION_COST : undefined;
    return own === undefined ? Infinity : source.operands.reduce((sum, each) => sum + this.costOf(each), own);
  }

  private isArgument(pointer: Value): boolean {
    const source = pointer.kind === 'register' ? this.definitions.get(pointer) : undefined;
    if (source?.op !== 'ptradd') return pointer === this.fn.parameters[0];
    return operand(source, 1).kind === 'constant' && this.isArgument(operand(source, 0));
  }
}
