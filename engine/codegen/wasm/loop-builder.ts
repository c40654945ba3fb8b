import { Builder, newBlock } from '../../ir/builder.ts';
import { entryOf } from '../../ir/control-flow.ts';
import type { Block, IrFunction, Value } from '../../ir/ir.ts';
import { I32, PTR } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';

/** A 32-bit variable in memory, which LLVM turns into registers. */
export interface Variable {
  get(): Value;
  set(value: Value): void;
}

/** Writes a function with loops and variables. */
export class LoopBuilder extends Builder {
  constructor(private readonly fn: IrFunction) {
    super(newBlock('entry'));
    fn.blocks.push(this.block);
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
    const start = this.addBlock();
    this.jump(start);
    this.block = start;
    const again = body();
    const after = this.addBlock();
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
      const next = this.binary('add', index, i32(1), ['nuw']);
      counter.set(next);
      return this.compare('ne', next, end);
    });
  }

  when(condition: Value, body: () => void): void {
    const [inside, after] = [this.addBlock(), this.addBlock()];
    this.branch(condition, inside, after);
    this.block = inside;
    body();
    this.jump(after);
    this.block = after;
  }

  minimum(left: Value, right: Value): Value {
    return this.call('llvm.umin.i32', I32, [left, right]);
  }

  product(factors: readonly Value[]): Value {
    return factors.reduce((product, factor) => this.binary('mul', product, factor));
  }

  private addBlock(): Block {
    const block = newBlock('');
    this.fn.blocks.push(block);
    return block;
  }
}
