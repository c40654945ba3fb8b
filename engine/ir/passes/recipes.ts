import type { Builder } from '../builder.ts';
import { AXIS_INTRINSICS, POINTER_INTRINSICS } from '../intrinsics.ts';
import type { Instruction, IrFunction, Register, Value } from '../ir.ts';
import { definitionsOf, operand } from '../rewrite.ts';
import { register } from '../values.ts';

const CHEAP: ReadonlySet<string> = new Set(
  'add sub mul shl lshr ashr and or xor trunc zext sext ptradd inttoptr ptrtoint bitcast icmp select'.split(' '),
);
const FIXED_FOR_AN_ITEM: readonly string[] = [...AXIS_INTRINSICS, ...POINTER_INTRINSICS];
const LONGEST_RECIPE = 8;

/** The values that are cheaper to work out again, from ids and arguments, than to keep. */
export class Recipes {
  private readonly definitions: Map<Register, Instruction>;
  private readonly costs = new Map<Register, number>();

  constructor(private readonly fn: IrFunction) {
    this.definitions = definitionsOf(fn);
  }

  has(value: Register): boolean {
    return this.costOf(value) <= LONGEST_RECIPE;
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
    const cost = this.costs.get(value) ?? this.measure(source);
    this.costs.set(value, cost);
    return cost;
  }

  private measure(source: Instruction): number {
    if (source.op === 'call') return FIXED_FOR_AN_ITEM.includes(source.callee) ? 0 : Infinity;
    if (source.op === 'load') return this.isArgument(operand(source, 0)) ? 0 : Infinity;
    if (!CHEAP.has(source.op)) return Infinity;
    return source.operands.reduce((sum, each) => sum + this.costOf(each), 1);
  }

  private isArgument(pointer: Value): boolean {
    const source = pointer.kind === 'register' ? this.definitions.get(pointer) : undefined;
    if (source?.op !== 'ptradd') return pointer === this.fn.parameters[0];
    return operand(source, 1).kind === 'constant' && this.isArgument(operand(source, 0));
  }
}
