/** Kernel IR to OpenCL C 1.2, launched as `native/abi.ts` describes. The agent allows no directive but two pragmas. */
import type { Instruction, Module } from '../../ir/ir.ts';
import type { KernelInfo } from '../../ir/kernel.ts';
import { instructionsOf } from '../../ir/rewrite.ts';
import { F32, F64, I16, I32, I64, I8 } from '../../ir/types.ts';
import type { Listing } from '../listing.ts';
import { LaunchBlock, paddedArgumentBytes, passesArgumentsByValue } from '../native/abi.ts';
import { BodyWriter } from './body.ts';
import { BASES } from './memory.ts';
import { prepareOpenClProgram, type OpenClFunction, type OpenClOptions, type OpenClProgram } from './prepare.ts';
import { memoryTypeName, typeName } from './syntax.ts';
import { Variables } from './variables.ts';

const HEAP = [`global uchar *${BASES.global}`, 'Launch launch'];

export function generateOpenClC(module: Module, kernels: readonly KernelInfo[], options: OpenClOptions): Listing {
  const program = prepareOpenClProgram(module, kernels, {
    ...options,
    hasSubGroupsFor: () => false,
    isSource: true,
  });
  const functions = [...program.values()];
  return [
    ...plain(prelude(functions.flatMap(({ fn }) => instructionsOf(fn)))),
    ...functions.flatMap((each) => writeFunction(each, program)),
  ];
}

function prelude(instructions: readonly Instruction[]): string[] {
  const usesDouble = instructions.some(({ result, operands }) =>
    [result, ...operands].some((each) => each?.type === F64),
  );
  const extensions = new Set([...(usesDouble ? ['cl_khr_fp64'] : []), ...instructions.flatMap(atomicExtensionOf)]);
  const memoryTypes = [I8, I16, I32, I64, F32, ...(usesDouble ? [F64] : [])];
  return [
    ...Array.from(extensions, (name) => `#pragma OPENCL EXTENSION ${name} : enable`),
    '#pragma OPENCL FP_CONTRACT OFF',
    '',
    '// A pointer of the program is a uint, and any address may be read as any of these types.',
    ...memoryTypes.map((type) => `typedef ${typeName(type)} __attribute__((may_alias)) ${memoryTypeName(type)};`),
    '',
    'typedef struct {',
    ...launchFields().map((field) => `  uint ${field};`),
    '} Launch;',
  ];
}

function atomicExtensionOf(instruction: Instruction): string[] {
  if (instruction.result?.type !== I64 || (instruction.op !== 'cmpxchg' && instruction.op !== 'atomicrmw')) return [];
  const isBase = instruction.op === 'cmpxchg' || ['add', 'sub', 'xchg'].includes(instruction.operation);
  return [`cl_khr_int64_${isBase ? 'base' : 'extended'}_atomics`];
}

function launchFields(): string[] {
  const { size, ...offsets } = LaunchBlock;
  const fields = Object.entries(offsets);
  return fields.map(([name, offset], index) => {
    const words = ((fields[index + 1]?.[1] ?? size) - offset) / 4;
    return words > 1 ? `${name}[${words}]` : name;
  });
}

function writeFunction(owner: OpenClFunction, program: OpenClProgram): Listing {
  const { fn, kernel, symbol, spaces, privateBytes } = owner;
  const variables = new Variables(fn);
  const parameters = [...fn.parameters.map((each) => variables.declare(each)), ...(owner.takesHeap ? HEAP : [])];
  const body = new BodyWriter(owner, program, variables).write();
  const frame = [`ulong frame_words[${Math.ceil(privateBytes / 8)}];`, bytePointer(BASES.private, 'frame_words')];
  const usesLocalMemory = [...spaces.values()].includes('local');
  const declarations = [
    ...(usesLocalMemory ? [bytePointer(BASES.local, 'local_words', 'local')] : []),
    ...(privateBytes > 0 ? frame : []),
    ...variables.declarations(),
  ];
  const opening = kernel
    ? openKernel(kernel, owner)
    : [`${typeName(fn.returnType)} ${symbol}(${parameters.join(', ') || 'void'}) {`];
  return [...plain(['', ...opening, ...declarations.map((text) => `  ${text}`)]), ...body, ...plain(['}'])];
}

function openKernel(kernel: KernelInfo, { isInRounds }: OpenClFunction): string[] {
  const signature = (argumentBlock: string): string[] => [
    `// ${kernel.name.replace(/\W/g, '_')}`,
    ...(isInRounds ? ['__attribute__((vec_type_hint(int4)))'] : []),
    `kernel void ${kernel.symbol}(${[...HEAP, argumentBlock, 'local ulong *local_words'].join(', ')}) {`,
  ];
  if (!passesArgumentsByValue(kernel)) return signature(`global uchar *${BASES.arguments}`);
  const type = `${kernel.symbol}_arguments`;
  return [
    `typedef struct { ulong words[${paddedArgumentBytes(kernel) / 8}]; } ${type};`,
    '',
    ...signature(`${type} captures`),
    `  ${bytePointer(BASES.arguments, 'captures.words')}`,
  ];
}

/** Storage is declared as `ulong`, which aligns it for any access. */
function bytePointer(name: string, words: string, space = 'private'): string {
  return `${space} uchar *${name} = (${space} uchar *)${words};`;
}

function plain(lines: readonly string[]): Listing {
  return lines.map((text) => ({ text }));
}
