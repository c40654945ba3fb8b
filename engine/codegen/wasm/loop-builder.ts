import { blockAppender, Builder } from '../../ir/builder.ts';
import { entryOf } from '../../ir/control-flow.ts';
import type { IrFunction, Value } from '../../ir/ir.ts';
import { Emitter } from '../../ir/passes/emitter.ts';
import { I32, PTR } from '../../ir/types.ts';
import { register } from '../../ir/values.ts';

/** A 32-bit variable in memory, which LLVM turns into registers. */
export interface Variable {
  get(): Value;
  set(value: Value): void;
}

/** Writes a function with loops and variables. */
export class LoopBuilder extends Emitter {
  constructor(private readonly fn: IrFunction) {
    const addBlock = blockAppender(fn.blocks);
    super(new Builder(addBlock('entry')), addBlock);
  }

  allocate(size: number, align: number): Value {
    const result = register(PTR);
    entryOf(this.fn).instructions.unshift({ op: 'alloca', size, align, result, operands: [] });
    return result;
  }

  variable(initial: Value): Variable {
    const slot = this.allocate(4, 4);
    this.store(initial, slot);
    return { get: () => this.load(I32, slot), set: (value) => this.store(value, slot) };
  }

  /** Runs `body` at least once, and again while it gives true. */
  repeat(body: () => Value): void {
    const start = this.addBlock('loop');
    this.jump(start);
    this.block = start;
    const again = body();
    const after = this.addBlock('loop.end');
    this.branch(again, start, after);
    this.block = after;
  }

  while(condition: () => Value, body: () => void): void {
    this.when(condition(), () =>
      this.repeat(() => {
        body();
        return condition();
      }),
    );
  }

  /** `first` must be below `end`. */
  count(first: Value, end: Value, body: (index: Value) => void): void {
    const counter = this.variable(first);
    this.repeat(() => {
      const index = counter.get();
      body(index);
      const next = this.binary('add', index, 1, ['nuw']);
      counter.set(next);
      return this.compare('ne', next, end);
    });
  }

  minimum(left: Value, right: Value): Value {
    return this.intrinsic('umin', left, right);
  }

  product(factors: readonly Value[]): Value {
    return factors.reduce((product, factor) => this.mul(product, factor));
  }
}
