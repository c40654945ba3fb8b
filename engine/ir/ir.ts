/**
 * Kernel IR: the part of LLVM IR that optimised device code uses, as mutable objects.
 *
 * Invariants:
 * - Functions are in SSA form. Registers and blocks are compared by identity; names are only hints for printing.
 * - The first block is the entry and holds every `alloca`. Phis come first in a block, one terminator last. A phi has
 *   one operand for each distinct predecessor.
 * - There are no globals: constant data is one block of device memory, found through an intrinsic.
 * - Pointers are 32-bit addresses, and `ptradd` (a byte offset) is their only arithmetic.
 * - A call names a function of the module, an LLVM intrinsic, or one of `intrinsics.ts`. There is no recursion.
 * - A kernel is `void (ptr arguments)`, with the user's code inlined. The other functions are from the device library:
 *   they take and return scalars, and use no intrinsic of ours but `constants`.
 */
import type { SourceLocation } from '../diagnostic.ts';
import type { FloatType, IntType, PointerType, SequenceType, StructType, Type } from './types.ts';

export interface Module {
  functions: IrFunction[];
}

export interface IrFunction {
  name: string;
  parameters: Register[];
  returnType: Type;
  blocks: Block[];
}

export interface Block {
  name: string;
  instructions: Instruction[];
}

export type Value = Register | ScalarConstant | AggregateConstant | Undefined;

export interface Register {
  readonly kind: 'register';
  readonly type: Type;
  readonly name: string;
}

export interface ScalarConstant {
  readonly kind: 'constant';
  readonly type: IntType | FloatType | PointerType;
  /** The unsigned bit pattern, for floats too. */
  readonly bits: bigint;
}

export interface AggregateConstant {
  readonly kind: 'aggregate';
  readonly type: SequenceType | StructType;
  readonly elements: readonly Value[];
}

/** LLVM's `undef` and `poison`: a back end may use any value. */
export interface Undefined {
  readonly kind: 'undefined';
  readonly type: Type;
}

export const INT_BINARY_OPS = [
  'add',
  'sub',
  'mul',
  'udiv',
  'sdiv',
  'urem',
  'srem',
  'shl',
  'lshr',
  'ashr',
  'and',
  'or',
  'xor',
] as const;
export const DIVISIONS: readonly string[] = ['udiv', 'sdiv', 'urem', 'srem'];
export const FLOAT_BINARY_OPS = ['fadd', 'fsub', 'fmul', 'fdiv'] as const;
export const CAST_OPS = [
  'trunc',
  'zext',
  'sext',
  'fptrunc',
  'fpext',
  'fptoui',
  'fptosi',
  'uitofp',
  'sitofp',
  'ptrtoint',
  'inttoptr',
  'bitcast',
] as const;

export type BinaryOp = (typeof INT_BINARY_OPS)[number] | (typeof FLOAT_BINARY_OPS)[number];
export type CastOp = (typeof CAST_OPS)[number];
export type IntPredicate = 'eq' | 'ne' | 'ugt' | 'uge' | 'ult' | 'ule' | 'sgt' | 'sge' | 'slt' | 'sle';
export type FloatPredicate =
  'false' | 'true' | 'ord' | 'uno' | `${'o' | 'u'}${'eq' | 'ne' | 'gt' | 'ge' | 'lt' | 'le'}`;
export type AtomicOrdering = 'unordered' | 'monotonic' | 'acquire' | 'release' | 'acq_rel' | 'seq_cst';
export type AtomicOperation =
  | 'xchg'
  | 'add'
  | 'sub'
  | 'and'
  | 'nand'
  | 'or'
  | 'xor'
  | 'max'
  | 'min'
  | 'umax'
  | 'umin'
  | 'fadd'
  | 'fsub'
  | 'fmax'
  | 'fmin';

/** What sets each kind of instruction apart. The comments list the operands, which are in LLVM's order. */
export type Operation =
  | { op: BinaryOp | CastOp | 'fneg' | 'freeze' }
  | { op: 'icmp'; predicate: IntPredicate }
  | { op: 'fcmp'; predicate: FloatPredicate }
  | { op: 'select' } // condition, if true, if false
  | { op: 'ptradd' } // pointer, i32 bytes
  | { op: 'alloca'; size: number; align: number }
  | { op: 'load'; align: number; ordering?: AtomicOrdering; volatile?: boolean } // pointer
  | { op: 'store'; align: number; ordering?: AtomicOrdering; volatile?: boolean } // value, pointer
  | { op: 'atomicrmw'; operation: AtomicOperation; ordering: AtomicOrdering } // pointer, value
  | { op: 'cmpxchg'; ordering: AtomicOrdering } // pointer, expected, desired; strong, and gives the old value alone
  | { op: 'fence'; ordering: AtomicOrdering }
  | { op: 'call'; callee: string; align?: number } // `align` holds for every pointer of a memcpy, memmove or memset
  | { op: 'phi'; incoming: Block[] } // one for each incoming block
  | { op: 'extractvalue' | 'insertvalue'; indices: number[] } // aggregate, [element]
  | { op: 'extractelement' | 'insertelement' } // vector, [element], index
  | { op: 'shufflevector'; mask: number[] } // two vectors; -1 in the mask is undefined
  | { op: 'br'; targets: Block[] } // none and one target, or a condition and the targets for true and false
  | { op: 'switch'; cases: bigint[]; targets: Block[] } // value; the default target, then one for each case
  | { op: 'ret' } // [value]
  | { op: 'unreachable' };

export type Instruction = Operation & {
  result?: Register;
  operands: Value[];
  /** LLVM's `nsw`, `nuw`, `exact`, `inbounds` and the like: promises that a pass may drop. */
  flags?: readonly string[];
  /** The innermost line of the user's own code that this came from. */
  location?: SourceLocation;
};

export type InstructionOf<Op extends Instruction['op']> = Instruction & { op: Op };
