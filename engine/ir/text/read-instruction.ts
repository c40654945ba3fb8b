import type { Builder } from '../builder.ts';
import {
  CAST_OPS,
  FLOAT_BINARY_OPS,
  INT_BINARY_OPS,
  type AtomicOperation,
  type AtomicOrdering,
  type Block,
  type FloatPredicate,
  type IntPredicate,
  type Value,
} from '../ir.ts';
import { alignOf, I1, PTR, sizeOf, type Type } from '../types.ts';
import { undefinedValue } from '../values.ts';
import { startsType } from './read-type.ts';
import { FLAGS, isOneOf, startsValue, type ValueReader } from './read-value.ts';
import type { Tokens } from './tokens.ts';

const ORDERINGS: readonly AtomicOrdering[] = ['unordered', 'monotonic', 'acquire', 'release', 'acq_rel', 'seq_cst'];
const ATOMIC_OPERATIONS: readonly AtomicOperation[] = [
  'xchg',
  'add',
  'sub',
  'and',
  'nand',
  'or',
  'xor',
  'max',
  'min',
  'umax',
  'umin',
  'fadd',
  'fsub',
  'fmax',
  'fmin',
];
const ACCESS_WORDS: ReadonlySet<string> = new Set(['atomic', 'volatile', 'weak']);
const CALL_PREFIXES: ReadonlySet<string> = new Set(['tail', 'notail', 'musttail']);

/** Hints for the optimiser, which has run. */
const DROPPED_CALLS =
  /^@llvm\.(lifetime|assume|experimental\.noalias|invariant|dbg|prefetch|sideeffect|donothing|var\.annotation)/;

/** Reads what follows `%name =` in an instruction, and builds it. */
export class InstructionReader {
  constructor(
    private readonly tokens: Tokens,
    private readonly values: ValueReader,
    private readonly builder: Builder,
    private readonly blockNamed: (name: string) => Block,
  ) {}

  /** Gives its result, if it has one. */
  read(): Value | undefined {
    const { tokens, values, builder } = this;
    tokens.words(CALL_PREFIXES);
    const op = tokens.next();
    const flags = tokens.words(FLAGS);
    if (isOneOf(INT_BINARY_OPS, op) || isOneOf(FLOAT_BINARY_OPS, op)) return builder.binary(op, ...this.pair(), flags);
    if (isOneOf(CAST_OPS, op)) {
      const source = values.typed(tokens);
      tokens.expect('to');
      return builder.value({ op }, values.types.read(tokens), [source], flags);
    }
    switch (op) {
      case 'fneg':
      case 'freeze': {
        const source = values.typed(tokens);
        return builder.value({ op }, source.type, [source], flags);
      }
      case 'icmp':
      case 'fcmp':
        return this.comparison(op, flags);
      case 'select':
        return builder.select(values.typed(tokens), this.another(), this.another());
      case 'getelementptr':
        return values.address(tokens, builder, flags);
      case 'phi':
        return this.phi();
      case 'call':
        return this.call();
      case 'alloca':
      case 'load':
      case 'store':
      case 'atomicrmw':
      case 'cmpxchg':
      case 'fence':
        return this.memory(op);
      case 'extractvalue':
      case 'insertvalue':
      case 'extractelement':
      case 'insertelement':
      case 'shufflevector':
        return this.element(op);
      default:
        this.terminator(op);
        return undefined;
    }
  }

  private another(): Value {
    this.tokens.expect(',');
    return this.values.typed(this.tokens);
  }

  private pair(): [Value, Value] {
    const left = this.values.typed(this.tokens);
    this.tokens.expect(',');
    return [left, this.values.read(this.tokens, left.type)];
  }

  private comparison(op: 'icmp' | 'fcmp', flags: readonly string[]): Value {
    const predicate = this.tokens.next();
    const operands = this.pair();
    const compared = operands[0].type;
    const type: Type = compared.kind === 'vector' ? { ...compared, element: I1 } : I1;
    const operation =
      op === 'icmp' ? { op, predicate: predicate as IntPredicate } : { op, predicate: predicate as FloatPredicate };
    return this.builder.value(operation, type, operands, flags);
  }

  private phi(): Value {
    const { tokens } = this;
    const type = this.values.types.read(tokens);
    const entries = new Map<Block, Value>();
    do {
      tokens.expect('[');
      const value = this.values.read(tokens, type);
      tokens.expect(',');
      entries.set(this.blockNamed(tokens.next().slice(1)), value);
      tokens.expect(']');
    } while (tokens.accept(',') && tokens.peek() === '[');
    return this.builder.value({ op: 'phi', incoming: [...entries.keys()] }, type, [...entries.values()]);
  }

  private call(): Value | undefined {
    const { tokens, values, builder } = this;
    tokens.skipAttributes(startsType);
    const type = values.types.read(tokens);
    if (!tokens.peek().startsWith('@')) throw tokens.error('a direct call with fixed parameters');
    if (DROPPED_CALLS.test(tokens.peek())) return undefined;
    const callee = tokens.next().slice(1);
    tokens.expect('(');
    const alignments: number[] = [];
    const operands = tokens.list(')', () => {
      const operandType = values.types.read(tokens);
      const align = tokens.skipAttributes(startsValue);
      if (operandType === PTR) alignments.push(align ?? 1);
      return values.read(tokens, operandType);
    });
    const operation = {
      op: 'call' as const,
      callee,
      ...(callee.startsWith('llvm.mem') && { align: Math.min(...alignments) }),
    };
    if (type.kind !== 'void') return builder.value(operation, type, operands);
    builder.effect(operation, operands);
    return undefined;
  }

  private memory(op: 'alloca' | 'load' | 'store' | 'atomicrmw' | 'cmpxchg' | 'fence'): Value | undefined {
    const { tokens, values, builder } = this;
    const words = tokens.words(ACCESS_WORDS);
    const access = (type: Type): { align: number; ordering?: AtomicOrdering; volatile?: boolean } => ({
      ...(words.includes('atomic') && { ordering: this.ordering() }),
      ...(words.includes('volatile') && { volatile: true }),
      align: this.alignment(type),
    });
    switch (op) {
      case 'alloca': {
        const type = values.types.read(tokens);
        const count = startsType(tokens.peek(1)) ? this.another() : undefined;
        if (count && count.kind !== 'constant') throw tokens.error('a constant array length');
        return builder.value(
          { op, size: sizeOf(type) * Number(count?.bits ?? 1), align: this.alignment(type) },
          PTR,
          [],
        );
      }
      case 'load': {
        const type = values.types.read(tokens);
        const pointer = this.another();
        return builder.value({ op, ...access(type) }, type, [pointer]);
      }
      case 'store': {
        const value = values.typed(tokens);
        const pointer = this.another();
        builder.effect({ op, ...access(value.type) }, [value, pointer]);
        return undefined;
      }
      case 'atomicrmw': {
        const operation = tokens.next();
        if (!isOneOf(ATOMIC_OPERATIONS, operation)) throw tokens.error(`an atomic operation other than '${operation}'`);
        const pointer = values.typed(tokens);
        const value = this.another();
        return builder.value({ op, operation, ordering: this.ordering() }, value.type, [pointer, value]);
      }
      case 'cmpxchg': {
        const [pointer, expected, desired] = [values.typed(tokens), this.another(), this.another()];
        const old = builder.value({ op, ordering: this.ordering() }, expected.type, [pointer, expected, desired]);
        const type: Type = { kind: 'struct', fields: [old.type, I1], packed: false };
        const half = builder.value({ op: 'insertvalue', indices: [0] }, type, [undefinedValue(type), old]);
        return builder.value({ op: 'insertvalue', indices: [1] }, type, [half, builder.compare('eq', old, expected)]);
      }
      case 'fence':
        builder.effect({ op, ordering: this.ordering() });
        return undefined;
    }
  }

  private ordering(): AtomicOrdering {
    this.tokens.skipAttributes((token) => token !== 'syncscope');
    const ordering = this.tokens.next();
    if (!isOneOf(ORDERINGS, ordering)) throw this.tokens.error('a memory order');
    return ordering;
  }

  private alignment(type: Type): number {
    return this.tokens.accept(',') && this.tokens.accept('align') ? this.tokens.number() : alignOf(type);
  }

  private element(op: 'extractvalue' | 'insertvalue' | 'extractelement' | 'insertelement' | 'shufflevector'): Value {
    const { tokens, builder } = this;
    const whole = this.values.typed(tokens);
    const partOf = (type: Type, index = 0): Type => {
      const part = type.kind === 'struct' ? type.fields[index] : 'element' in type ? type.element : undefined;
      if (!part) throw tokens.error('an aggregate with that element');
      return part;
    };
    if (op === 'extractelement') return builder.value({ op }, partOf(whole.type), [whole, this.another()]);
    if (op === 'insertelement') return builder.value({ op }, whole.type, [whole, this.another(), this.another()]);
    if (op === 'shufflevector') {
      const [other, lanes] = [this.another(), this.another()];
      const length = lanes.type.kind === 'vector' ? lanes.type.length : 0;
      const mask = Array.from({ length }, (_, index) => {
        const lane = lanes.kind === 'aggregate' ? lanes.elements[index] : undefined;
        return lane?.kind === 'constant' ? Number(lane.bits) : -1;
      });
      return builder.value({ op, mask }, { kind: 'vector', length, element: partOf(whole.type) }, [whole, other]);
    }
    const operands = op === 'insertvalue' ? [whole, this.another()] : [whole];
    const indices: number[] = [];
    while (tokens.accept(',') && !tokens.peek().startsWith('!')) indices.push(tokens.number());
    return builder.value(
      { op, indices },
      op === 'insertvalue' ? whole.type : indices.reduce(partOf, whole.type),
      operands,
    );
  }

  private terminator(op: string): void {
    const { tokens, values, builder } = this;
    const label = (): Block => {
      tokens.accept(',');
      tokens.expect('label');
      return this.blockNamed(tokens.next().slice(1));
    };
    if (op === 'unreachable') builder.effect({ op });
    else if (op === 'ret') builder.effect({ op }, tokens.accept('void') ? [] : [values.typed(tokens)]);
    else if (op === 'br' && tokens.peek() === 'label') builder.jump(label());
    else if (op === 'br') builder.branch(values.typed(tokens), label(), label());
    else if (op === 'switch') {
      const value = values.typed(tokens);
      const targets = [label()];
      const cases: bigint[] = [];
      tokens.expect('[');
      while (!tokens.accept(']')) {
        const match = values.typed(tokens);
        if (match.kind !== 'constant') throw tokens.error('a constant case');
        cases.push(match.bits);
        targets.push(label());
      }
      builder.effect({ op, cases, targets }, [value]);
    } else throw tokens.error(`an instruction that devices have, not '${op}',`);
  }
}
