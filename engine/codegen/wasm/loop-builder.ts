import { Builder, newBlock } from '../../ir/builder.ts';
import { entryOf } from '../../ir/control-flow.ts';
import type { Block, IrFunction, Value } from '../../ir/ir.ts';
import { I32, PTR } from '../../ir/types.ts';
import { i32 } from '../../ir/values.ts';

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

  variable(initial: Value): Variable {
    const prologue = new Builder(newBlock(''));
    const slot = prologue.value({ op: 'alloca', size: 4, align: 4 }, PTR, []);
    entryOf(this.fn).instructions.unshift(...prologue.block.instructions);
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

  /** `first` must be below `end`, by a multiple of `step`. */
  count(first: Value, end: Value, body: (index: Value) => void, step = 1): void {
    const counter = this.variable(first);
    this.repeat(() => {
      const index = counter.get();
      body(index);
      const next = this.binary('add', index, i32(step), ['nuw']);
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

  private addBlock(): Block {
    const block = newBlock('');
    this.fn.blocks.push(block);
    return block;
  }
}
