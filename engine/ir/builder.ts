import type { SourceLocation } from '../diagnostic.ts';
import type { BinaryOp, Block, CastOp, Instruction, IntPredicate, Operation, Register, Value } from './ir.ts';
import { alignOf, I1, PTR, type Type } from './types.ts';
import { i32, register } from './values.ts';

export function newBlock(name: string): Block {
  return { name, instructions: [] };
}

/** Gives a function that adds an empty block to the end of `blocks`. */
export function blockAppender(blocks: Block[]): (name: string) => Block {
  return (name) => {
    const block = newBlock(name);
    blocks.push(block);
    return block;
  };
}

/** Appends instructions to a block, giving each the current location. */
export class Builder {
  constructor(
    public block: Block,
    public location?: SourceLocation,
  ) {}

  append(instruction: Instruction): void {
    instruction.location ??= this.location;
    this.block.instructions.push(instruction);
  }

  value(operation: Operation, type: Type, operands: Value[], flags?: readonly string[]): Register {
    const result = register(type);
    this.append({ ...operation, result, operands, flags });
    return result;
  }

  effect(operation: Operation, operands: Value[] = []): void {
    this.append({ ...operation, operands });
  }

  binary(op: BinaryOp, left: Value, right: Value, flags?: readonly string[]): Register {
    return this.value({ op }, left.type, [left, right], flags);
  }

  cast(op: CastOp, value: Value, type: Type): Register {
    return this.value({ op }, type, [value]);
  }

  compare(predicate: IntPredicate, left: Value, right: Value): Register {
    return this.value({ op: 'icmp', predicate }, I1, [left, right]);
  }

  select(condition: Value, ifTrue: Value, ifFalse: Value): Register {
    return this.value({ op: 'select' }, ifTrue.type, [condition, ifTrue, ifFalse]);
  }

  freeze(value: Value): Register {
    return this.value({ op: 'freeze' }, value.type, [value]);
  }

  offset(pointer: Value, bytes: Value | number): Value {
    if (bytes === 0) return pointer;
    return this.value({ op: 'ptradd' }, PTR, [pointer, typeof bytes === 'number' ? i32(bytes) : bytes]);
  }

  load(type: Type, pointer: Value, align = alignOf(type)): Register {
    return this.value({ op: 'load', align }, type, [pointer]);
  }

  store(value: Value, pointer: Value, align = alignOf(value.type)): void {
    this.effect({ op: 'store', align }, [value, pointer]);
  }

  call(callee: string, type: Type, operands: Value[] = []): Register {
    return this.value({ op: 'call', callee }, type, operands);
  }

  jump(target: Block): void {
    this.effect({ op: 'br', targets: [target] });
  }

  branch(condition: Value, ifTrue: Block, ifFalse: Block): void {
    this.effect({ op: 'br', targets: [ifTrue, ifFalse] }, [condition]);
  }
}
