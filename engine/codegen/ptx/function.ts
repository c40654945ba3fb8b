import { present } from '../../expect.ts';
import { phisOf } from '../../ir/control-flow.ts';
import { Intrinsic } from '../../ir/intrinsics.ts';
import type { Block, Instruction, InstructionOf, Register, Value } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { operand, resultOf } from '../../ir/rewrite.ts';
import { I1, VOID, type Type } from '../../ir/types.ts';
import type { Listing } from '../listing.ts';
import { LaunchBlock, paddedArgumentBytes, passesArgumentsByValue } from '../native/abi.ts';
import type { ResolvedFunction } from '../native/address-spaces.ts';
import { RANGE_GROUP_ITEMS } from '../range-groups.ts';
import { baseOffset, BASES, ONE } from './addresses.ts';
import { writeArithmetic } from './arithmetic.ts';
import { MemoryWriter } from './memory.ts';
import { writeWorkItemCall } from './work-item.ts';
import { classOf, PtxWriter } from './writer.ts';

export const SHARED_ARRAY = 'local_memory';
const CONSTANTS = '%constants';

/** Telling ptxas keeps a kernel to few enough registers for the largest group. */
const LARGEST_GROUP = 1024;

/** A kernel, or with no `kernel` a library function, which gets the heap and the constants after its own parameters. */
export class FunctionWriter {
  private readonly out = new PtxWriter();
  private readonly memory: MemoryWriter;
  private readonly labels: Map<Block, string>;
  /** Each edge fills these in, and the block then copies them all, so that its phis change at once. */
  private readonly arriving = new Map<Register, string>();

  constructor(
    private readonly resolved: ResolvedFunction,
    private readonly libraryNames: ReadonlyMap<string, string>,
    private readonly kernel?: KernelInfo,
  ) {
    this.memory = new MemoryWriter(this.out, resolved, kernel && passesArgumentsByValue(kernel) ? 'param' : 'global');
    this.labels = new Map(resolved.fn.blocks.map((block, index) => [block, `$L${index}`]));
  }

  write(): Listing {
    const { out, resolved, kernel } = this;
    const header = kernel ? this.openKernel(kernel) : this.openLibraryFunction();
    const storage = [
      `  .reg .b64 ${BASES.global}, ${BASES.private}, ${BASES.arguments};`,
      `  .reg .b32 ${BASES.local}, ${CONSTANTS}, ${ONE};`,
    ];
    if (resolved.privateBytes > 0) {
      storage.push(`  .local .align ${resolved.privateAlign} .b8 frame[${resolved.privateBytes}];`);
      out.emit('add.s64', BASES.private, out.compute('b64', 'mov.u64', 'frame'), baseOffset('private'));
    }
    resolved.fn.blocks.forEach((block, index) => this.writeBlock(block, resolved.fn.blocks[index + 1]));
    const plain = (lines: string[]): Listing => lines.map((text) => ({ text }));
    return [
      ...plain([...header, '{', ...storage]),
      ...out.declarations(),
      ...plain(['']),
      ...out.lines,
      ...plain(['}', '']),
    ];
  }

  private openKernel(kernel: KernelInfo): string[] {
    const { out } = this;
    const byValue = passesArgumentsByValue(kernel);
    const globalPointer = (name: string): string =>
      out.compute('b64', 'cvta.to.global.u64', out.compute('b64', 'ld.param.u64', `[${name}]`));
    const heapStart = out.compute(
      'b64',
      'cvt.u64.u32',
      out.compute('b32', 'ld.param.u32', `[launch+${LaunchBlock.heapStart}]`),
    );
    out.emit('sub.s64', BASES.global, globalPointer('heap'), heapStart);
    out.emit(
      'add.s64',
      BASES.arguments,
      byValue ? out.compute('b64', 'mov.u64', 'arguments') : globalPointer('arguments'),
      baseOffset('arguments'),
    );
    out.emit('ld.param.u32', CONSTANTS, `[launch+${LaunchBlock.constants}]`);
    out.emit('ld.param.u32', ONE, `[launch+${LaunchBlock.one}]`);
    if ([...this.resolved.spaces.values()].includes('local'))
      out.emit('add.s32', BASES.local, out.compute('b32', 'mov.u32', SHARED_ARRAY), baseOffset('local'));
    return [
      `// ${kernel.name}`,
      `.visible .entry ${kernel.symbol}(`,
      '  .param .u64 heap,',
      `  .param .align 16 .b8 launch[${LaunchBlock.size}],`,
      byValue ? `  .param .align 16 .b8 arguments[${paddedArgumentBytes(kernel)}])` : '  .param .u64 arguments)',
      `.maxntid ${kernel.hasWorkGroups ? LARGEST_GROUP : RANGE_GROUP_ITEMS}`,
    ];
  }

  private openLibraryFunction(): string[] {
    const { out } = this;
    const { name, parameters, returnType } = this.resolved.fn;
    parameters.forEach((parameter, index) => this.receive(parameter, `in${index}`));
    out.emit('ld.param.b64', BASES.global, '[heap]');
    out.emit('ld.param.b32', CONSTANTS, '[constants]');
    out.emit('mov.b32', ONE, 1);
    const list = [
      ...parameters.map(({ type }, index) => declareParameter(type, `in${index}`)),
      '.param .b64 heap',
      '.param .b32 constants',
    ];
    return [
      `.func ${returnType === VOID ? '' : `(${declareParameter(returnType, 'result')}) `}${present(this.libraryNames.get(name))}(${list.join(', ')})`,
    ];
  }

  private writeBlock(block: Block, next: Block | undefined): void {
    const { out } = this;
    out.location = undefined;
    out.line(`${this.labelOf(block)}:`);
    for (const instruction of block.instructions) {
      out.location = instruction.location;
      if ('targets' in instruction) this.writeBranch(instruction, block, next);
      else this.writeInstruction(instruction);
    }
  }

  /** The way out of a loop comes last, so that its copies are not made in every round. */
  private writeBranch(branch: InstructionOf<'br' | 'switch'>, from: Block, next: Block | undefined): void {
    const { out } = this;
    const [first, ...others] = branch.targets;
    const goTo = (target: Block | undefined, predicate?: string): void => {
      this.writeEdge(from, present(target));
      if (predicate || target !== next) out.emit(predicate ? `@${predicate} bra` : 'bra', this.labelOf(target));
    };
    if (branch.op === 'switch') {
      const value = operand(branch, 0);
      branch.cases.forEach((bits, index) =>
        goTo(others[index], out.compute('pred', `setp.eq.${classOf(value.type)}`, out.value(value), bits)),
      );
    } else if (others[0]) {
      const condition = out.value(operand(branch, 0));
      if (first !== next && others[0] !== from) {
        goTo(first, condition);
        return goTo(others[0]);
      }
      goTo(others[0], `!${condition}`);
    }
    goTo(first);
  }

  private writeEdge(from: Block, to: Block): void {
    for (const phi of phisOf(to)) {
      const value = operand(phi, phi.incoming.indexOf(from));
      if (value.kind !== 'undefined')
        this.out.emit(`mov.${classOf(value.type)}`, this.arrivalOf(resultOf(phi)), this.out.value(value));
    }
  }

  private writeInstruction(instruction: Instruction): void {
    const { out } = this;
    switch (instruction.op) {
      case 'phi':
        return out.emit(
          `mov.${classOf(resultOf(instruction).type)}`,
          out.value(resultOf(instruction)),
          this.arrivalOf(resultOf(instruction)),
        );
      case 'load':
      case 'store':
      case 'atomicrmw':
      case 'cmpxchg':
        return this.memory.write(instruction);
      case 'fence':
        return out.emit('membar.gl');
      case 'call':
        return this.writeCall(instruction);
      case 'ret':
        for (const value of instruction.operands) this.send(value, 'result');
        return out.emit('ret');
      case 'unreachable':
        return out.emit('trap');
      default:
        return writeArithmetic(out, instruction);
    }
  }

  private writeCall(call: InstructionOf<'call'>): void {
    const { out } = this;
    const callee = this.libraryNames.get(call.callee);
    if (call.callee === Intrinsic.constants) return out.emit('mov.b32', out.value(resultOf(call)), CONSTANTS);
    if (call.callee.startsWith('llvm.')) return writeArithmetic(out, call);
    if (callee === undefined)
      return writeWorkItemCall(out, call, present(this.kernel, `the kernel that calls ${call.callee}`));

    out.line('  {');
    call.operands.forEach((value, index) => {
      out.emit(declareParameter(value.type, `out${index}`));
      this.send(value, `out${index}`);
    });
    const passed = [...call.operands.map((_, index) => `out${index}`), BASES.global, CONSTANTS];
    if (call.result) out.emit(declareParameter(call.result.type, 'answer'));
    out.emit('call', ...(call.result ? ['(answer)'] : []), callee, `(${passed.join(', ')})`);
    if (call.result) this.receive(call.result, 'answer');
    out.line('  }');
  }

  /** A predicate crosses a call as a word. */
  private send(value: Value, parameter: string): void {
    const { out } = this;
    const word = value.type === I1 ? out.compute('b32', 'selp.b32', 1, 0, out.value(value)) : out.register(value);
    out.emit(`st.param.${parameterType(value.type)}`, `[${parameter}]`, word);
  }

  private receive(target: Register, parameter: string): void {
    const { out } = this;
    if (target.type === I1)
      out.emit('setp.ne.b32', out.value(target), out.compute('b32', 'ld.param.b32', `[${parameter}]`), 0);
    else out.emit(`ld.param.${parameterType(target.type)}`, out.value(target), `[${parameter}]`);
  }

  private arrivalOf(phi: Register): string {
    const name = this.arriving.get(phi) ?? this.out.temporary(classOf(phi.type));
    this.arriving.set(phi, name);
    return name;
  }

  private labelOf(block: Block | undefined): string {
    return present(block && this.labels.get(block), 'a label');
  }
}

function parameterType(type: Type): string {
  return type === I1 ? 'b32' : classOf(type);
}

function declareParameter(type: Type, name: string): string {
  return `.param .${parameterType(type)} ${name}`;
}
