/** The statements for a function's blocks and edges, without the control flow between them. */
import type { SourceLocation } from '../../../diagnostic.ts';
import { present } from '../../../expect.ts';
import { phisOf } from '../../../ir/control-flow.ts';
import type { Block, Instruction, IrFunction, Register, Value } from '../../../ir/ir.ts';
import { isBarrier } from '../../../ir/passes/split-barriers.ts';
import { definitionsOf, instructionsOf, operand, resultOf } from '../../../ir/rewrite.ts';
import type { Layout } from '../layout.ts';
import { Own, wordAccessOf } from '../lower/operations.ts';
import { call, read, varying, type Expression, type Variable, type WgslType } from '../syntax/expression.ts';
import type { Statement } from '../syntax/statement.ts';
import { arithmetic, isArithmetic } from './arithmetic.ts';
import { inlinedValues } from './inlining.ts';
import { launchValue } from './launch-values.ts';
import { literal, wgslType } from './literals.ts';
import type { Memories } from './memories.ts';

/** What all the functions of a shader share. */
export interface ShaderScope {
  readonly layout: Layout;
  readonly memories: Memories;
  /** The WGSL names of the device library's functions. */
  readonly functionNames: ReadonlyMap<string, string>;
}

const HELPER_NAMES: Readonly<Record<string, string>> = {
  [Own.tryLock]: 'try_lock',
  [Own.wasOpen]: 'was_open',
  [Own.unlock]: 'unlock',
  [Own.storageBarrier]: 'storageBarrier',
};

export class StraightCode {
  private readonly definitions: Map<Register, Instruction>;
  private readonly inlined: Set<Register>;
  private readonly indices: Set<Value>;
  private readonly variables = new Map<Register, Variable>();
  private variableCount = 0;

  constructor(
    fn: IrFunction,
    private readonly scope: ShaderScope,
  ) {
    this.definitions = definitionsOf(fn);
    this.inlined = inlinedValues(fn);
    this.indices = new Set(
      instructionsOf(fn)
        .filter(wordAccessOf)
        .map((access) => operand(access, 0)),
    );
  }

  /** The number at its end keeps a name apart from every other, and from WGSL's own. */
  newVariable(hint: string, type: WgslType): Variable {
    const word = /^[a-z]+/i.exec(hint)?.[0];
    return { name: `${word ? `${word}_` : 'v'}${++this.variableCount}`, type };
  }

  variableOf(register: Register): Variable {
    const variable = this.variables.get(register) ?? this.newVariable(this.hintFor(register), wgslType(register.type));
    this.variables.set(register, variable);
    return variable;
  }

  readonly spell = (value: Value): Expression => {
    if (value.kind !== 'register') return literal(value);
    return this.inlined.has(value) ? this.compute(present(this.definitions.get(value))) : read(this.variableOf(value));
  };

  locationOf(value: Value): SourceLocation | undefined {
    return value.kind === 'register' ? this.definitions.get(value)?.location : undefined;
  }

  /** All but the phis and the terminator. */
  block({ instructions }: Block): Statement[] {
    return instructions.slice(0, -1).flatMap((instruction) => {
      const { op, result, location } = instruction;
      if (op === 'phi' || (result && this.inlined.has(result))) return [];
      return { ...this.statement(instruction), location };
    });
  }

  /** Phis take their values all at once, so none is assigned while another's value still reads it. */
  edge(from: Block, to: Block): Statement[] {
    const pending = phisOf(to)
      .map((phi) => ({ result: resultOf(phi), value: operand(phi, phi.incoming.indexOf(from)) }))
      .filter(({ result, value }) => result !== value)
      .map(({ result, value }) => ({
        variable: this.variableOf(result),
        value: this.spell(value),
        location: this.locationOf(value),
      }));
    const statements: Statement[] = [];
    const postponed: Statement[] = [];
    for (let copy = pending.shift(); copy; copy = pending.shift()) {
      const { variable, value, location } = copy;
      if (pending.some((other) => other.value.reads.includes(variable))) {
        const next = this.newVariable('next', variable.type);
        statements.push({ kind: 'define', variable: next, value, location });
        postponed.push({ kind: 'assign', variable, value: read(next) });
      } else {
        statements.push({ kind: 'assign', variable, value, location });
      }
    }
    return [...statements, ...postponed];
  }

  /** clang keeps no names, so most values can only be called after their role. */
  private hintFor(register: Register): string {
    const definition = this.definitions.get(register);
    if (!/^v?\d*$/.test(register.name)) return register.name;
    if (register.type.kind === 'ptr') return 'address';
    if (definition && wordAccessOf(definition)?.memory === 'arguments') return 'capture';
    return this.indices.has(register) ? 'index' : '';
  }

  private statement(instruction: Instruction): Statement {
    if (isBarrier(instruction)) return { kind: 'barrier' };
    const value = this.compute(instruction);
    const { result } = instruction;
    if (!result || result.type.kind === 'void') return { kind: 'effect', action: value };
    return { kind: 'define', variable: this.variableOf(result), value };
  }

  private compute(instruction: Instruction): Expression {
    if (instruction.op !== 'call' || isArithmetic(instruction)) return arithmetic(instruction, this.spell);
    const known = launchValue(instruction);
    if (known) return known;
    const operands = instruction.operands.map(this.spell);
    const access = wordAccessOf(instruction);
    if (access) {
      return this.scope.memories.access(access.operation, access.memory, present(operands[0]), operands.slice(1));
    }
    const name = HELPER_NAMES[instruction.callee] ?? this.scope.functionNames.get(instruction.callee);
    return varying(call(present(name, `WGSL for ${instruction.callee}`), ...operands));
  }
}
