/** What each access of a kernel is meant to touch, judged by where its pointer came from rather than where it lands. */
import { getOrAdd } from '../../get-or-add.ts';
import { PointerOrigins } from '../../ir/analysis/pointer-origins.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { Instruction, IrFunction, Register, Value } from '../../ir/ir.ts';
import { definitionsOf, instructionsOf, isCallTo, operand, resultOf } from '../../ir/rewrite.ts';
import { PTR } from '../../ir/types.ts';
import { signedValue } from '../../ir/values.ts';
import { GROUP_SCRATCH, LOCAL_VARIABLE, SUB_GROUP_SCRATCH } from '../lay-out-local-memory.ts';
import type { Marks, Subscript } from './take-marks.ts';

export type Target =
  /** Memory with a shadow, in the allocation that `root` points into. */
  | { readonly kind: 'shadowed'; readonly root: Value; readonly isLocal: boolean }
  /** `offset` is there when it is a constant. */
  | { readonly kind: 'variable'; readonly start: Register; readonly size: number; readonly offset?: number }
  /** Constants, arguments, our library's scratch memory, or one of several private variables. */
  | { readonly kind: 'unwatched' };

const LIBRARY_MEMORY: readonly string[] = [GROUP_SCRATCH, SUB_GROUP_SCRATCH, Intrinsic.messages, Intrinsic.constants];
const OWN_MEMORY: readonly string[] = ['alloca', 'arguments', 'constants', 'messages'];

export class PointerTargets {
  private readonly definitions: Map<Register, Instruction>;
  private readonly origins: PointerOrigins;
  /** By private variable and offset: whether every pointer that is stored there leads to a private variable too. */
  private readonly slots = new Map<Value, Map<number | undefined, boolean>>();

  constructor(
    fn: IrFunction,
    private readonly marks: Marks,
  ) {
    this.definitions = definitionsOf(fn);
    this.origins = new PointerOrigins(fn);
    for (const store of instructionsOf(fn).filter(({ op, operands }) => op === 'store' && operands[0]?.type === PTR)) {
      const [value, slot] = [operand(store, 0), operand(store, 1)];
      const offsets = getOrAdd(this.slots, this.withoutOffsets(slot), () => new Map<number | undefined, boolean>());
      const offset = this.origins.offsetOf(slot);
      offsets.set(offset, offsets.get(offset) !== false && this.sourceOf(this.withoutOffsets(value))?.op === 'alloca');
    }
  }

  targetOf(pointer: Value): Target {
    const root = this.rootOf(pointer);
    const source = this.sourceOf(root);
    if (source?.op === 'call' && LIBRARY_MEMORY.includes(source.callee)) return { kind: 'unwatched' };
    const origins = this.origins.originsOf(pointer);
    const [first] = origins;
    const variable = origins.length === 1 && first?.kind === 'alloca' ? first.alloca : root;
    const alloca = this.sourceOf(variable);
    if (alloca?.op === 'alloca' && variable.kind === 'register')
      return { kind: 'variable', start: variable, size: alloca.size, offset: this.origins.offsetOf(pointer) };
    if (origins.every(({ kind }) => OWN_MEMORY.includes(kind)) || this.loadsPrivatePointer(source))
      return { kind: 'unwatched' };
    return { kind: 'shadowed', root, isLocal: source !== undefined && this.startsLocalObject(source) };
  }

  /** The subscripts that chose the element. One from which the pointer has moved on, as from `&a[n]`, says nothing. */
  subscriptsOf(pointer: Value): Subscript[] {
    const found: Subscript[] = [];
    let followsSubscript = false;
    for (let source = this.sourceOf(pointer); source?.op === 'ptradd'; source = this.sourceOf(operand(source, 0))) {
      const subscript = this.marks.subscripts.get(resultOf(source));
      const bytes = operand(source, 1);
      if (subscript) found.push(subscript);
      else if (!followsSubscript && (bytes.kind !== 'constant' || signedValue(bytes) < 0n)) break;
      followsSubscript = subscript !== undefined;
    }
    return found;
  }

  /** Where the arithmetic started. A pointer that may have started in several places is its own root. */
  private rootOf(pointer: Value): Value {
    const start = this.withoutOffsets(pointer);
    const candidates = new Set([start]);
    const roots: Value[] = [];
    for (const candidate of candidates) {
      const source = this.sourceOf(candidate);
      const choices = source?.op === 'phi' ? source.operands : source?.op === 'select' ? source.operands.slice(1) : [];
      if (choices.length === 0) roots.push(candidate);
      for (const choice of choices) candidates.add(this.withoutOffsets(choice));
    }
    return roots.length === 1 && roots[0] ? roots[0] : start;
  }

  /** As a reducer does. The analysis of origins loses such a pointer once a neighbouring array's element is stored. */
  private loadsPrivatePointer(load: Instruction | undefined): boolean {
    if (load?.op !== 'load') return false;
    const offsets = this.slots.get(this.withoutOffsets(operand(load, 0)));
    const offset = this.origins.offsetOf(operand(load, 0));
    return offset !== undefined && offsets?.get(offset) === true && !offsets.has(undefined);
  }

  private withoutOffsets(pointer: Value): Value {
    const source = this.sourceOf(pointer);
    return source?.op === 'ptradd' && !this.startsLocalObject(source)
      ? this.withoutOffsets(operand(source, 0))
      : pointer;
  }

  private startsLocalObject(instruction: Instruction): boolean {
    const base = instruction.op === 'ptradd' ? this.sourceOf(operand(instruction, 0)) : undefined;
    return base !== undefined && [Intrinsic.localMemory, LOCAL_VARIABLE].some((callee) => isCallTo(base, callee));
  }

  private sourceOf(value: Value): Instruction | undefined {
    return value.kind === 'register' ? this.definitions.get(value) : undefined;
  }
}
