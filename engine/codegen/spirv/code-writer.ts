import type { SourceLocation } from '../../diagnostic.ts';
import type { Block, Instruction, Register, Value } from '../../ir/ir.ts';
import { resultOf } from '../../ir/rewrite.ts';
import type { Opcode } from './grammar.ts';
import type { Id, ModuleWriter } from './module-writer.ts';

/** The instructions of one function, and the ids of its registers and blocks. */
export class CodeWriter {
  private readonly ids = new Map<Register | Block, Id>();
  private location?: SourceLocation;

  constructor(readonly module: ModuleWriter) {}

  readonly idOf = (item: Value | Block): Id => {
    if ('kind' in item && item.kind !== 'register') return this.module.constant(item);
    const id = this.ids.get(item) ?? this.module.newId();
    this.ids.set(item, id);
    return id;
  };

  emit(opcode: Opcode, ...operands: number[]): void {
    this.module.emit('code', opcode, ...operands);
  }

  /** A step on the way to some result. */
  compute(opcode: Opcode, type: Id, ...operands: number[]): Id {
    const id = this.module.newId();
    this.emit(opcode, type, id, ...operands);
    return id;
  }

  /** Gives the instruction's result its value. */
  define(instruction: Instruction, opcode: Opcode, ...operands: number[]): void {
    const result = resultOf(instruction);
    this.emit(opcode, this.module.type(result.type), this.idOf(result), ...operands);
  }

  /** A line lasts to the end of its block at most. */
  label(id: Id): void {
    this.emit('Label', id);
    this.location = undefined;
  }

  locate(location: SourceLocation | undefined): void {
    if (location?.line === this.location?.line && location?.file === this.location?.file) return;
    this.location = location;
    if (location) this.emit('Line', this.module.file(location.file), location.line, location.column);
    else this.emit('NoLine');
  }
}
