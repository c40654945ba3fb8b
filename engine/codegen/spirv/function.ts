import { present } from '../../expect.ts';
import { entryOf, reversePostorder } from '../../ir/control-flow.ts';
import { axisOf, Intrinsic } from '../../ir/intrinsics.ts';
import type { Instruction, InstructionOf } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { operand } from '../../ir/rewrite.ts';
import { I32, I64, VOID } from '../../ir/types.ts';
import { LaunchBlock } from '../native/abi.ts';
import {
  LAUNCH_QUERIES,
  partsOf,
  type MemoryAccess,
  type OpenClFunction,
  type OpenClProgram,
} from '../opencl/prepare.ts';
import { writeArithmetic } from './arithmetic.ts';
import { CodeWriter } from './code-writer.ts';
import { Enumerations, Scope, type Enumerant } from './grammar.ts';
import { MemoryWriter, semanticsOf } from './memory.ts';
import { literalWords, stringWords, type Id, type ModuleWriter } from './module-writer.ts';
import { LIBRARY_HOLDERS, openFunction } from './signature.ts';

const BUILT_INS: Readonly<Record<string, Enumerant<'BuiltIn'>>> = {
  [Intrinsic.localId]: 'LocalInvocationId',
  [Intrinsic.localSize]: 'WorkgroupSize',
  [Intrinsic.groupId]: 'WorkgroupId',
  [Intrinsic.groupCount]: 'NumWorkgroups',
};

/** As `VecTypeHint` numbers it: the length, above the code of a 32-bit integer. */
const INT4 = (4 << 16) | 2;

export class FunctionWriter {
  private readonly out: CodeWriter;
  private readonly memory: MemoryWriter;
  private readonly inputs = new Set<Id>();

  constructor(
    private readonly module: ModuleWriter,
    private readonly owner: OpenClFunction,
    private readonly program: OpenClProgram,
  ) {
    this.out = new CodeWriter(module);
    this.memory = new MemoryWriter(this.out);
  }

  write(): void {
    const { out, module, owner } = this;
    const id = module.functionNamed(owner.symbol);
    openFunction(out, this.memory, id, owner);
    out.emit('Branch', out.idOf(entryOf(owner.fn)));
    // A block must come after those that dominate it.
    for (const block of reversePostorder(entryOf(owner.fn))) {
      out.label(out.idOf(block));
      for (const instruction of block.instructions) {
        out.locate(instruction.location);
        this.writeInstruction(instruction);
      }
    }
    out.emit('FunctionEnd');
    if (owner.kernel) this.declareEntryPoint(id, owner.kernel);
  }

  private declareEntryPoint(id: Id, kernel: KernelInfo): void {
    const { module } = this;
    module.emit(
      'entries',
      'EntryPoint',
      Enumerations.ExecutionModel.Kernel,
      id,
      ...stringWords(kernel.symbol),
      ...this.inputs,
    );
    // clang has marked what may be fused, as `fmuladd`.
    module.emit('modes', 'ExecutionMode', id, Enumerations.ExecutionMode.ContractionOff);
    if (this.owner.isInRounds)
      return module.emit('modes', 'ExecutionMode', id, Enumerations.ExecutionMode.VecTypeHint, INT4);
    if (!kernel.usesSubGroups) return;
    module.require('SubgroupDispatch');
    module.emit('modes', 'ExecutionMode', id, Enumerations.ExecutionMode.SubgroupSize, kernel.subGroupSize);
  }

  private writeInstruction(instruction: Instruction): void {
    const { out, module } = this;
    switch (instruction.op) {
      case 'phi': {
        const pairs = instruction.incoming.flatMap((from, index) => [operand(instruction, index), from]);
        return out.define(instruction, 'Phi', ...pairs.map(out.idOf));
      }
      case 'load':
      case 'store':
      case 'atomicrmw':
      case 'cmpxchg':
        return this.writeAccess(instruction);
      case 'fence':
        return out.emit('MemoryBarrier', module.word(Scope.Device), module.word(semanticsOf(instruction.ordering)));
      case 'call':
        return this.writeCall(instruction);
      case 'br': {
        const { operands, targets } = instruction;
        return out.emit(
          targets.length > 1 ? 'BranchConditional' : 'Branch',
          ...[...operands, ...targets].map(out.idOf),
        );
      }
      case 'switch': {
        const value = operand(instruction, 0);
        const target = (index: number): Id => out.idOf(present(instruction.targets[index]));
        const cases = instruction.cases.flatMap((bits, index) => [
          ...literalWords(bits, value.type),
          target(index + 1),
        ]);
        return out.emit('Switch', out.idOf(value), target(0), ...cases);
      }
      case 'ret':
        return out.emit(
          this.owner.fn.returnType === VOID ? 'Return' : 'ReturnValue',
          ...instruction.operands.map(out.idOf),
        );
      case 'unreachable':
        return out.emit('Unreachable');
      default:
        return writeArithmetic(out, instruction);
    }
  }

  /** In the long vectors of a required sub-group size, Intel's CPU driver may lose a plain store to a private array. */
  private writeAccess(access: MemoryAccess): void {
    const { kernel, isInRounds } = this.owner;
    const parts = partsOf(access, this.owner);
    const isAtRisk = parts.space === 'private' && kernel?.usesSubGroups === true && !isInRounds;
    this.memory.write(access, { ...parts, isVolatile: parts.isVolatile || isAtRisk });
  }

  private writeCall(call: InstructionOf<'call'>): void {
    const { out, module } = this;
    const [target, field, builtIn] = [
      this.program.get(call.callee),
      LAUNCH_QUERIES[call.callee],
      BUILT_INS[call.callee],
    ];
    if (field) return this.memory.readLaunchBlock(call, LaunchBlock[field] + 4 * axisOf(call));
    if (builtIn) return this.readBuiltIn(call, builtIn);
    if (call.callee === Intrinsic.workGroupBarrier) return this.writeBarrier();
    if (call.callee === Intrinsic.subGroupShuffle) return this.writeShuffle(call);
    if (!target) return writeArithmetic(out, call);

    const bases = target.takesHeap ? LIBRARY_HOLDERS.map(({ region }) => this.memory.baseOf(region).id) : [];
    const operands = [module.functionNamed(target.symbol), ...call.operands.map(out.idOf), ...bases];
    if (call.result) out.define(call, 'FunctionCall', ...operands);
    else out.compute('FunctionCall', module.type(target.fn.returnType), ...operands);
  }

  private writeBarrier(): void {
    const { out, module } = this;
    const scope = module.word(Scope.Workgroup);
    out.emit('ControlBarrier', scope, scope, module.word(semanticsOf('seq_cst')));
  }

  /** A lane past the sub-group's end must do no harm. */
  private writeShuffle(call: Instruction): void {
    const { out, module } = this;
    const mask = module.word(present(this.owner.kernel, 'the kernel that shuffles').subGroupSize - 1);
    const lane = out.compute('BitwiseAnd', module.type(I32), out.idOf(operand(call, 1)), mask);
    module.require('SubgroupShuffleINTEL');
    out.define(call, 'SubgroupShuffleINTEL', out.idOf(operand(call, 0)), lane);
  }

  private readBuiltIn(call: Instruction, name: Enumerant<'BuiltIn'>): void {
    const { out, module } = this;
    const vector = module.declareType('TypeVector', module.type(I64), 3);
    const variable = module.builtIn(name, vector);
    this.inputs.add(variable);
    const size = out.compute('CompositeExtract', module.type(I64), out.compute('Load', vector, variable), axisOf(call));
    out.define(call, 'UConvert', size);
  }
}
