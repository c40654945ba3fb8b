/**
 * Undefined bytes may be copied, but not used. A value that is loaded and only moved about therefore carries a doubt:
 * 0, or the read to report if the value turns out to matter.
 */
import { getOrAdd } from '../../get-or-add.ts';
import type { Builder } from '../../ir/builder.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { Instruction, IrFunction, Register, Value } from '../../ir/ir.ts';
import { instructionsOf, isCallTo, operand } from '../../ir/rewrite.ts';
import { I8, I32 } from '../../ir/types.ts';
import { i32, register } from '../../ir/values.ts';
import type { PointerTargets } from './pointer-targets.ts';

/** What an instruction does with an operand. `drops`: it goes where no doubt can follow, and may be padding. */
type Role = 'uses' | 'passes' | 'stores' | 'drops';

const MOVES = ['phi', 'bitcast', 'freeze', 'inttoptr', 'ptrtoint', 'extractvalue', 'extractelement'];
const PACKS = ['insertvalue', 'insertelement', 'shufflevector'];
/** How LLVM takes a structure's bytes out of an integer, and puts them into one. */
const SLICES = ['trunc', 'lshr'];
const SPLICES = ['zext', 'shl', 'and', 'or'];

export class Doubts {
  private readonly doubts = new Map<Value, Register>();
  private readonly users = new Map<Value, Instruction[]>();
  private readonly scalars: Set<Value>;
  private readonly bitFieldUpdates = new Set<Instruction>();
  private readonly uses = new Map<Instruction, Set<Register>>();

  constructor(
    fn: IrFunction,
    scalars: ReadonlySet<Value>,
    private readonly targets: PointerTargets,
  ) {
    for (const each of instructionsOf(fn))
      for (const value of each.operands) getOrAdd(this.users, value, () => []).push(each);
    this.scalars = new Set(scalars);
    for (const value of this.scalars)
      for (const user of this.usersOf(value))
        if (user.result && this.roleOf(user, value) === 'passes') this.scalars.add(user.result);

    for (const { instructions } of fn.blocks) {
      const here = new Set(instructions);
      for (const load of instructions) {
        if (load.op !== 'load' || load.ordering || !load.result) continue;
        if (targets.targetOf(operand(load, 0)).kind !== 'shadowed') continue;
        const value = load.result;
        this.findBitFieldUpdate(value, operand(load, 0));
        const isUsedAtOnce = this.usersOf(value).some((user) => here.has(user) && this.roleOf(user, value) === 'uses');
        if (!isUsedAtOnce) this.doubts.set(value, register(I32));
      }
    }
    // All of it is settled here, since probes change the operands of instructions.
    for (const [value, doubt] of this.doubts) {
      for (const user of this.usersOf(value)) {
        const role = this.roleOf(user, value);
        if (role === 'uses') getOrAdd(this.uses, user, () => new Set()).add(doubt);
        if (role === 'passes' && user.result && !this.doubts.has(user.result))
          this.doubts.set(user.result, register(I32));
      }
    }
  }

  /** For a load, the register that its probe must define. */
  of(value: Value | undefined): Register | undefined {
    return value && this.doubts.get(value);
  }

  usedBy(instruction: Instruction): Register[] {
    return [...(this.uses.get(instruction) ?? [])];
  }

  /** Defines the doubt about the result of an instruction that passes a value on. */
  pass(instruction: Instruction, builder: Builder): void {
    const result = this.of(instruction.result);
    if (!result || instruction.op === 'load') return;
    const doubts = instruction.operands.map((value) => this.of(value) ?? i32(0));
    if (instruction.op === 'phi')
      builder.append({ op: 'phi', incoming: [...instruction.incoming], result, operands: doubts });
    else if (instruction.op === 'select')
      builder.append({ op: 'select', result, operands: [operand(instruction, 0), ...doubts.slice(1)] });
    else builder.append({ op: 'freeze', result, operands: doubts.slice(0, 1) });
  }

  private roleOf(user: Instruction, value: Value): Role {
    const isScalar = this.scalars.has(value);
    const isFirst = user.operands[0] === value;
    if (user.op === 'select') return isFirst ? 'uses' : 'passes';
    if (user.op === 'phi' || (MOVES.includes(user.op) && isFirst)) return 'passes';
    if (user.op === 'store' && isFirst && !user.ordering) {
      // A number that is stored as a result has been used. In local memory it is only on its way, and a char is a byte.
      const target = this.targets.targetOf(operand(user, 1));
      const isNumber = isScalar && value.type !== I8;
      if (target.kind === 'shadowed') return isNumber && !target.isLocal ? 'uses' : 'stores';
      return isNumber ? 'uses' : 'drops';
    }
    if (!isScalar && SLICES.includes(user.op) && isFirst) return 'passes';
    const isPacked = PACKS.includes(user.op) || (!isScalar && SPLICES.includes(user.op));
    return isPacked || this.bitFieldUpdates.has(user) || isCallTo(user, Intrinsic.subGroupShuffle) ? 'drops' : 'uses';
  }

  /** Assigning to a bit-field loads its neighbours, only to store them again. */
  private findBitFieldUpdate(loaded: Value, pointer: Value): void {
    const storesBack = (user: Instruction): boolean =>
      user.op === 'store'
        ? user.operands[1] === pointer
        : user.op === 'or' && this.usersOf(user.result).some(storesBack);
    for (const user of this.usersOf(loaded))
      if (user.op === 'and' && operand(user, 1).kind === 'constant' && this.usersOf(user.result).some(storesBack))
        this.bitFieldUpdates.add(user);
  }

  private usersOf(value: Value | undefined): readonly Instruction[] {
    return (value && this.users.get(value)) ?? [];
  }
}
