/** Runs kernel IR as one work-item, so that tests can compare what a function means before and after a pass. */
import { phisOf, terminatorOf } from '../../engine/ir/control-flow.ts';
import { llvmIntrinsicName, PairIntrinsic } from '../../engine/ir/intrinsics.ts';
import type { Block, Instruction, Module, Value } from '../../engine/ir/ir.ts';
import { functionNamed } from '../../engine/ir/rewrite.ts';
import { laneType, memberTypes } from '../../engine/ir/type-rules.ts';
import { bitWidth, fieldOffset, roundUp, sizeOf, storeSize, type Type } from '../../engine/ir/types.ts';
import { comparesTrue, evaluateScalar } from './interpret-scalars.ts';

/** A scalar's bits, or the members of a vector, array or struct. */
export type Datum = bigint | Datum[];
export type Frame = Map<Value, Datum>;
export type Externals = Record<string, (...operands: bigint[]) => bigint | undefined>;

const JUNK = BigInt(`0x${'a5c3'.repeat(32)}`);
const ATOMIC_NAMES = { max: 'smax', min: 'smin', fmax: 'maxnum', fmin: 'minnum' };
const REDUCTION_NAMES = { fmax: 'maxnum', fmin: 'minnum', fmaximum: 'maximum', fminimum: 'minimum' };

function offsetOf(type: Type, index: number): number {
  if (type.kind === 'struct') return 8 * fieldOffset(type, index);
  const { element } = type;
  return index * (type.kind === 'vector' ? bitWidth(element) : 8 * sizeOf(element));
}

function unpack(bits: bigint, type: Type): Datum {
  if ('bits' in type || type.kind === 'ptr') return BigInt.asUintN(bitWidth(type), bits);
  return memberTypes(type).map((member, index) => unpack(bits >> BigInt(offsetOf(type, index)), member));
}

function pack(datum: Datum, type: Type): bigint {
  if (!Array.isArray(datum)) return datum;
  const members = memberTypes(type);
  return datum.reduce<bigint>(
    (bits, each, index) => bits | (pack(each, members[index]) << BigInt(offsetOf(type, index))),
    0n,
  );
}

export class Interpreter {
  /** Whether some operation had no defined result. It gives junk, as a device might. */
  sawPoison = false;
  /** Hears of each access, with the operand that held its address. */
  onAccess?: (pointer: Value, address: number, isWrite: boolean) => void;
  private stack: number;

  /** Allocas go in the second half of `memory`. `externals` win over functions of the module. */
  constructor(
    private readonly module: Module,
    readonly memory: Uint8Array,
    private readonly externals: Externals = {},
  ) {
    this.stack = memory.length / 2;
  }

  call(name: string, operands: Datum[]): Datum | undefined {
    const fn = functionNamed(this.module, name);
    const frame: Frame = new Map(fn.parameters.map((parameter, index) => [parameter, operands[index]]));
    for (let block = fn.blocks[0]; ;) {
      this.runCode(block, frame);
      const terminator = terminatorOf(block);
      const value = terminator.operands[0] && this.valueOf(terminator.operands[0], frame);
      if (terminator.op === 'ret') return value;
      if (!('targets' in terminator)) throw new Error('reached unreachable');
      const matches = (each: bigint) => unpack(each, terminator.operands[0].type) === value;
      const next =
        terminator.targets[terminator.op === 'br' ? Number(value === 0n) : terminator.cases.findIndex(matches) + 1];
      this.runEdge(block, next, frame);
      block = next;
    }
  }

  runCode(block: Block, frame: Frame): void {
    for (const instruction of block.instructions.slice(phisOf(block).length, -1)) {
      const result = this.run(
        instruction,
        instruction.operands.map((value) => this.valueOf(value, frame)),
      );
      if (instruction.result) frame.set(instruction.result, result);
    }
  }

  runEdge(from: Block, to: Block, frame: Frame): void {
    const values = phisOf(to).map((phi) => this.valueOf(phi.operands[phi.incoming.indexOf(from)], frame));
    phisOf(to).forEach((phi, index) => frame.set(phi.result, values[index]));
  }

  valueOf(value: Value, frame: Frame): Datum {
    if (value.kind === 'constant') return value.bits;
    if (value.kind === 'aggregate') return value.elements.map((element) => this.valueOf(element, frame));
    if (value.kind === 'undefined') return unpack(JUNK, value.type);
    if (!frame.has(value)) throw new Error(`%${value.name} has no value yet`);
    return frame.get(value);
  }

  private run(instruction: Instruction, data): Datum | undefined {
    const { operands } = instruction;
    const [a, b, c] = data;
    const type = instruction.result?.type;
    switch (instruction.op) {
      case 'alloca':
        this.stack = roundUp(this.stack, instruction.align) + instruction.size;
        return BigInt(this.stack - instruction.size);
      case 'load':
        return this.load(operands[0], a, type, instruction.align);
      case 'store':
        return void this.store(operands[1], b, operands[0].type, instruction.align, a);
      case 'atomicrmw':
      case 'cmpxchg': {
        const old = this.load(operands[0], a, type, sizeOf(type));
        const name = instruction.op === 'atomicrmw' && (ATOMIC_NAMES[instruction.operation] ?? instruction.operation);
        const next = !name ? (old === b ? c : old) : name === 'xchg' ? b : this.lanewise(name, type, type, [old, b]);
        this.store(operands[0], a, type, sizeOf(type), next);
        return old;
      }
      case 'fence':
      case 'freeze':
        return a;
      case 'bitcast':
        return unpack(pack(a, operands[0].type), type);
      case 'select':
        return Array.isArray(a) ? a.map((flag, lane) => (flag ? b : c)[lane]) : a ? b : c;
      case 'icmp':
      case 'fcmp': {
        const test = (...pair: bigint[]) =>
          BigInt(comparesTrue(instruction.op, instruction.predicate, laneType(operands[0].type), pair));
        return Array.isArray(a) ? a.map((each, lane) => test(each, b[lane])) : test(a, b);
      }
      case 'extractvalue':
        return instruction.indices.reduce((datum, index) => datum[index], a);
      case 'insertvalue': {
        const insert = (datum, [index, ...rest]: number[]) =>
          datum.with(index, rest.length ? insert(datum[index], rest) : b);
        return insert(a, instruction.indices);
      }
      case 'extractelement':
        return a[Number(b)] ?? this.poison(type);
      case 'insertelement':
        return c < a.length ? a.with(Number(c), b) : this.poison(type);
      case 'shufflevector':
        return instruction.mask.map((lane) => [...a, ...b][lane] ?? unpack(JUNK, laneType(type)));
      case 'call':
        return this.runCall(instruction.callee, operands, type, data);
      default:
        return this.lanewise(instruction.op, operands[0].type, type, data);
    }
  }

  private runCall(callee: string, operands: Value[], type: Type, data): Datum | undefined {
    const [a, b, c] = data;
    if (callee in this.externals) return this.externals[callee](...data);
    if (callee === PairIntrinsic.make) return a | (b << 32n);
    if (callee === PairIntrinsic.low) return unpack(a, type);
    if (callee === PairIntrinsic.high) return a >> 32n;
    const name = llvmIntrinsicName(callee);
    if (!name) return this.call(callee, data);
    if (name.startsWith('mem')) {
      const bytes = name === 'memset' ? Number(b) : this.bytes(operands[1], b, Number(c), 1, false).slice();
      const destination = this.bytes(operands[0], a, Number(c), 1, true);
      return void (typeof bytes === 'number' ? destination.fill(bytes) : destination.set(bytes));
    }
    const first = operands[0].type;
    if (name.endsWith('.with.overflow')) {
      const overflows = this.lanewise(`${name.slice(0, 4)}.overflows`, first, first, data);
      return [this.lanewise(name.slice(1, 4), first, first, data), overflows];
    }
    if (!name.startsWith('vector.reduce.')) return this.lanewise(name, first, type, data);
    const operation = name.split('.')[2];
    return data.flat().reduce((x, y) => this.lanewise(REDUCTION_NAMES[operation] ?? operation, type, type, [x, y]));
  }

  private lanewise(name: string, type: Type, resultType: Type, data): Datum {
    if (resultType.kind === 'vector') {
      const inLane = (lane: number) => data.map((each) => (Array.isArray(each) ? each[lane] : each));
      return memberTypes(resultType).map((element, lane) => this.lanewise(name, laneType(type), element, inLane(lane)));
    }
    const bits = evaluateScalar(name, type, resultType, data);
    return bits === undefined ? this.poison(resultType) : unpack(bits, resultType);
  }

  private poison(type: Type): Datum {
    this.sawPoison = true;
    return unpack(JUNK, type);
  }

  private bytes(pointer: Value, address: bigint, size: number, align: number, isWrite: boolean): Uint8Array {
    const start = Number(address);
    if (start % align !== 0 || start + size > this.memory.length) throw new Error(`bad access of ${size} at ${start}`);
    if (size > 0) this.onAccess?.(pointer, start, isWrite);
    return this.memory.subarray(start, start + size);
  }

  private load(pointer: Value, address: bigint, type: Type, align: number): Datum {
    const bytes = this.bytes(pointer, address, storeSize(type), align, false);
    return unpack(
      bytes.reduceRight((bits, byte) => (bits << 8n) | BigInt(byte), 0n),
      type,
    );
  }

  /** Padding becomes zero, so a test that stores a struct must do it onto zeros. */
  private store(pointer: Value, address: bigint, type: Type, align: number, datum: Datum): void {
    const bytes = this.bytes(pointer, address, storeSize(type), align, true);
    const bits = pack(datum, type);
    bytes.forEach((_, index) => (bytes[index] = Number((bits >> BigInt(8 * index)) & 0xffn)));
  }
}
