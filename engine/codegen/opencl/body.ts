import type { SourceLocation } from '../../diagnostic.ts';
import { acquires, releases } from '../../ir/analysis/accesses.ts';
import { structurize, type Statement } from '../../ir/analysis/structure.ts';
import { phisOf, terminatorOf } from '../../ir/control-flow.ts';
import { axisOf, Intrinsic } from '../../ir/intrinsics.ts';
import type { Block, Instruction, InstructionOf, Value } from '../../ir/ir.ts';
import { operand, resultOf } from '../../ir/rewrite.ts';
import { VOID } from '../../ir/types.ts';
import { undefinedValue } from '../../ir/values.ts';
import type { Listing, ListingLine } from '../listing.ts';
import { arithmetic } from './arithmetic.ts';
import { accessExpression, ALL_MEMORY, BASES, FENCE } from './memory.ts';
import { LAUNCH_QUERIES, partsOf, type OpenClFunction, type OpenClProgram } from './prepare.ts';
import { atom, call, not, typeName, type Expression } from './syntax.ts';
import type { Variables } from './variables.ts';

/** Without their `get_`. */
const WORK_ITEM_FUNCTIONS: Readonly<Record<string, string>> = {
  [Intrinsic.localId]: 'local_id',
  [Intrinsic.localSize]: 'local_size',
  [Intrinsic.groupId]: 'group_id',
  [Intrinsic.groupCount]: 'num_groups',
};

/** The labels that a plain `break` and `continue` would reach. Any other takes a `goto`, always forwards. */
interface Nesting {
  readonly depth: number;
  readonly breaks?: number;
  readonly continues?: number;
}

/** The statements of one function. */
export class BodyWriter {
  private readonly lines: ListingLine[] = [];
  private readonly usedLabels = new Set<string>();
  private nesting: Nesting = { depth: 1 };
  private location?: SourceLocation;

  constructor(
    private readonly owner: OpenClFunction,
    private readonly program: OpenClProgram,
    private readonly variables: Variables,
  ) {}

  write(): Listing {
    const statements = structurize(this.owner.fn);
    if (this.owner.fn.returnType === VOID && statements.at(-1)?.kind === 'return') statements.pop();
    this.writeAll(statements);
    return this.lines;
  }

  private writeAll(statements: readonly Statement[]): void {
    for (const statement of statements) this.writeStatement(statement);
  }

  private writeStatement(statement: Statement): void {
    const { expressionOf } = this.variables;
    switch (statement.kind) {
      case 'code':
        return this.writeBlock(statement.block);
      case 'edge':
        return this.writeEdge(statement.from, statement.to);
      case 'if': {
        const condition = expressionOf(statement.condition);
        this.line(`if (${(statement.negated ? not(condition) : condition).text}) {`);
        this.nested({}, () => this.writeAll(statement.then));
        if (statement.otherwise.length > 0) {
          this.line('} else {');
          this.nested({}, () => this.writeAll(statement.otherwise));
        }
        return this.line('}');
      }
      case 'switch':
        this.line(`switch (${expressionOf(statement.value).text}) {`);
        for (const { cases, isDefault, body } of statement.arms) {
          this.line(`${isDefault ? 'default:' : cases.map((bits) => `case ${bits}u:`).join(' ')} {`);
          this.nested({ breaks: undefined }, () => this.writeAll(body));
          this.line('} break;');
        }
        return this.line('}');
      case 'loop':
        this.line('for (;;) {');
        this.nested({ breaks: statement.label, continues: statement.label }, () => {
          this.writeAll(statement.body);
          this.placeLabel(`repeat${statement.label}`);
        });
        this.line('}');
        return this.placeLabel(`done${statement.label}`);
      case 'block':
        this.writeAll(statement.body);
        return this.placeLabel(`done${statement.label}`);
      case 'break':
        return statement.label === this.nesting.breaks ? this.line('break;') : this.jump(`done${statement.label}`);
      case 'continue':
        return statement.label === this.nesting.continues
          ? this.line('continue;')
          : this.jump(`repeat${statement.label}`);
      case 'return':
        return this.writeReturn(statement.value);
      case 'unreachable':
        return this.writeReturn(undefinedValue(this.owner.fn.returnType));
    }
  }

  private writeReturn(value: Value | undefined): void {
    this.line(value && value.type !== VOID ? `return ${this.variables.expressionOf(value).text};` : 'return;');
  }

  private writeBlock(block: Block): void {
    for (const instruction of block.instructions) {
      this.location = instruction.location;
      if (instruction.op !== 'phi' && instruction !== terminatorOf(block)) this.writeInstruction(instruction, block);
    }
  }

  /** Phis change at once, so one that is read after its own turn is saved first. */
  private writeEdge(from: Block, to: Block): void {
    const textOf = (value: Value): string => this.variables.expressionOf(value).text;
    const moves = phisOf(to)
      .map((phi) => ({ target: resultOf(phi), source: operand(phi, phi.incoming.indexOf(from)) }))
      .filter(({ target, source }) => target !== source);
    const saved = new Set<Value>(
      moves.flatMap(({ target }, turn) =>
        moves.findLastIndex(({ source }) => source === target) > turn ? target : [],
      ),
    );
    const assign = (): void => {
      for (const value of saved) this.line(`${typeName(value.type)} old_${textOf(value)} = ${textOf(value)};`);
      for (const { target, source } of moves)
        this.line(`${textOf(target)} = ${saved.has(source) ? 'old_' : ''}${textOf(source)};`);
    };
    if (saved.size === 0) return assign();
    this.line('{');
    this.nested({}, assign);
    this.line('}');
  }

  private writeInstruction(instruction: Instruction, block: Block): void {
    switch (instruction.op) {
      case 'load':
      case 'store':
      case 'atomicrmw':
      case 'cmpxchg': {
        const isOrdered = partsOf(instruction, this.owner).ordering !== undefined;
        if (isOrdered && releases(instruction)) this.line(FENCE);
        this.evaluate(instruction, accessExpression(instruction, this.owner, this.variables.expressionOf), block);
        if (isOrdered && acquires(instruction)) this.line(FENCE);
        return;
      }
      case 'fence':
        return this.line(FENCE);
      case 'call':
        return this.writeCall(instruction, block);
      default:
        return this.writeArithmetic(instruction, block);
    }
  }

  private writeCall(instruction: InstructionOf<'call'>, block: Block): void {
    const { variables } = this;
    const { callee, operands } = instruction;
    const [target, field, query] = [this.program.get(callee), LAUNCH_QUERIES[callee], WORK_ITEM_FUNCTIONS[callee]];
    if (callee === Intrinsic.workGroupBarrier) return this.line(`barrier(${ALL_MEMORY});`);
    const axis = axisOf(instruction);
    if (query)
      return variables.substituteInvariant(
        resultOf(instruction),
        `${query}_${'xyz'.charAt(axis)}`,
        `get_${query}(${axis})`,
      );
    if (field) {
      const index = operands.length > 0 ? `[${axis}]` : '';
      return variables.substitute(resultOf(instruction), atom(`launch.${field}${index}`));
    }
    if (!target) return this.writeArithmetic(instruction, block);
    const passed = [
      ...operands.map(variables.expressionOf),
      ...(target.takesHeap ? [BASES.global, 'launch'] : []).map(atom),
    ];
    this.evaluate(instruction, call(target.symbol, ...passed), block);
  }

  private writeArithmetic(instruction: Instruction, block: Block): void {
    const { variables } = this;
    const [result, expression] = [resultOf(instruction), arithmetic(instruction, variables.expressionOf)];
    if (variables.canInline(result, expression, instruction, block)) variables.substitute(result, expression);
    else this.evaluate(instruction, expression, block);
  }

  private evaluate({ result }: Instruction, expression: Expression, block: Block): void {
    this.line(result ? this.variables.assignment(result, expression, block) : `${expression.text};`);
  }

  private jump(label: string): void {
    this.usedLabels.add(label);
    this.line(`goto ${label};`);
  }

  private placeLabel(label: string): void {
    if (this.usedLabels.has(label)) this.line(`${label}:;`);
  }

  /** What follows belongs to the line that opened it. */
  private nested(change: Partial<Nesting>, write: () => void): void {
    const { nesting, location } = this;
    this.nesting = { ...nesting, ...change, depth: nesting.depth + 1 };
    write();
    this.nesting = nesting;
    this.location = location;
  }

  private line(text: string): void {
    this.lines.push({ text: '  '.repeat(this.nesting.depth) + text, location: this.location });
  }
}
