/** Kernel IR as LLVM text, which clang compiles and `parseModule` reads back. */
import type { SourceLocation } from '../diagnostic.ts';
import { orderingOnFailure } from './analysis/accesses.ts';
import { terminatorOf } from './control-flow.ts';
import type { Block, Instruction, IrFunction, Module, Register, Value } from './ir.ts';
import { instructionsOf, operand } from './rewrite.ts';
import { DebugInfoWriter } from './text/print-debug-info.ts';
import { printType, printValue } from './text/print-value.ts';
import { PTR, storeSize, VOID } from './types.ts';

const TARGET = [
  'target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"',
  'target triple = "wasm32-unknown-wasip1"',
];

/** What LLVM should know of a function beyond its code. */
export interface FunctionAttributes {
  readonly linkage?: string;
  readonly parameters?: readonly string[];
  readonly function?: string;
}

/** For every function of device code. Without `no-builtins`, LLVM may invent calls to a libc that is not there. */
export const DEVICE_ATTRIBUTES = 'nounwind "no-builtins" "no-jump-tables"="true"';

/** For a kernel's argument block. */
export function argumentAttributes(bytes: number, align = 16): string {
  return `noalias readonly align ${align} dereferenceable(${bytes})`;
}

export interface PrintOptions {
  /** True unless set: without locations the text is for reading. */
  readonly locations?: boolean;
  readonly attributes?: ReadonlyMap<string, FunctionAttributes>;
}

/** A line of generated code, with the user's line that it came from. */
export interface ListingLine {
  readonly text: string;
  readonly location?: SourceLocation;
}

export function printModule(module: Module, options?: PrintOptions): string {
  return listModule(module, options)
    .map(({ text }) => `${text}\n`)
    .join('');
}

export function listModule({ functions }: Module, { locations = true, attributes }: PrintOptions = {}): ListingLine[] {
  const debugInfo = locations ? new DebugInfoWriter() : undefined;
  const definitions = functions.map((fn) => listFunction(fn, attributes?.get(fn.name) ?? {}, debugInfo));
  const plain = (texts: readonly string[]): ListingLine[] => texts.map((text) => ({ text }));
  return [plain(TARGET), ...definitions, plain(declarationsFor(functions)), plain(debugInfo?.lines() ?? [])]
    .filter((section) => section.length > 0)
    .flatMap((section, index) => (index === 0 ? section : [{ text: '' }, ...section]));
}

function declarationsFor(functions: readonly IrFunction[]): string[] {
  const declarations = new Map<string, string>();
  for (const call of functions.flatMap(instructionsOf)) {
    if (call.op !== 'call') continue;
    const parameters = call.operands.map(({ type }) => printType(type)).join(', ');
    declarations.set(call.callee, `declare ${printType(call.result?.type ?? VOID)} @${call.callee}(${parameters})`);
  }
  for (const { name } of functions) declarations.delete(name);
  return [...declarations.values()];
}

function listFunction(
  fn: IrFunction,
  attributes: FunctionAttributes,
  debugInfo: DebugInfoWriter | undefined,
): ListingLine[] {
  const names = new Map<Register | Block, string>();
  const results = instructionsOf(fn).flatMap(({ result }) => result ?? []);
  [...fn.parameters, ...results].forEach((register, index) => names.set(register, `%v${index}`));
  fn.blocks.forEach((block, index) => names.set(block, `%b${index}`));
  const nameOf = (named: Register | Block): string => names.get(named) ?? '%missing';

  const subprogram = debugInfo?.subprogram(fn.name);
  const parameters = fn.parameters.map((each, index) =>
    words(printType(each.type), attributes.parameters?.[index], nameOf(each)),
  );
  const signature = `${printType(fn.returnType)} @${fn.name}(${parameters.join(', ')})`;
  const lines: ListingLine[] = [
    {
      text: words(
        'define',
        attributes.linkage,
        signature,
        attributes.function,
        subprogram && `!dbg ${subprogram}`,
        '{',
      ),
    },
  ];
  for (const block of fn.blocks) {
    lines.push({ text: `${nameOf(block).slice(1)}:` });
    for (const instruction of block.instructions) {
      const { location } = instruction;
      const located = debugInfo && subprogram ? `, !dbg ${debugInfo.location(location, subprogram)}` : '';
      const add = (text: string): void => void lines.push({ text: `  ${text}${located}`, location });
      const name = instruction.result && nameOf(instruction.result);
      const text = printOperation(instruction, block, nameOf);
      if (instruction.op === 'cmpxchg' && name) {
        add(`${name}.pair = ${text}`);
        add(`${name} = extractvalue { ${printType(operand(instruction, 1).type)}, i1 } ${name}.pair, 0`);
      } else add(`${name ? `${name} = ` : ''}${text}`);
    }
  }
  return [...lines, { text: '}' }];
}

function words(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

function printOperation(instruction: Instruction, block: Block, nameOf: (named: Register | Block) => string): string {
  const { op, operands } = instruction;
  const bare = (value: Value): string => printValue(value, nameOf);
  const typed = (value: Value): string => `${printType(value.type)} ${bare(value)}`;
  const all = operands.map(typed).join(', ');
  const pair = (): string => `${typed(operand(instruction, 0))}, ${bare(operand(instruction, 1))}`;
  const type = printType(instruction.result?.type ?? VOID);
  const flags = instruction.flags?.join(' ');
  const label = (target: Block): string => `label ${nameOf(target)}`;
  const naturally = (): string => `align ${storeSize(operand(instruction, 1).type)}`;

  switch (instruction.op) {
    case 'icmp':
    case 'fcmp':
      return words(op, flags, instruction.predicate, pair());
    case 'ptradd':
      return words('getelementptr', flags, 'i8,', all);
    case 'alloca':
      return `alloca [${instruction.size} x i8], align ${instruction.align}`;
    case 'load':
    case 'store': {
      const { ordering, volatile, align } = instruction;
      return `${words(op, ordering && 'atomic', volatile && 'volatile', op === 'load' && `${type},`, all, ordering)}, align ${align}`;
    }
    case 'atomicrmw':
      return `atomicrmw ${instruction.operation} ${all} ${instruction.ordering}, ${naturally()}`;
    case 'cmpxchg':
      return `cmpxchg ${all} ${instruction.ordering} ${orderingOnFailure(instruction.ordering)}, ${naturally()}`;
    case 'fence':
      return `fence ${instruction.ordering}`;
    case 'call': {
      const { callee, align } = instruction;
      const passed = operands.map((value) =>
        words(printType(value.type), value.type === PTR && align !== undefined && `align ${align}`, bare(value)),
      );
      return `call ${type} @${callee}(${passed.join(', ')})`;
    }
    case 'phi': {
      // LLVM wants an entry for each edge, and a switch may have several to one block.
      const entries = instruction.incoming.flatMap((from, index) =>
        edgesOf(from, block).map(() => `[ ${bare(operand(instruction, index))}, ${nameOf(from)} ]`),
      );
      return `phi ${type} ${entries.join(', ')}`;
    }
    case 'extractvalue':
    case 'insertvalue':
      return `${op} ${all}, ${instruction.indices.join(', ')}`;
    case 'shufflevector':
      return `${op} ${all}, <${instruction.mask.length} x i32> <${instruction.mask.map((lane) => `i32 ${lane < 0 ? 'poison' : lane}`).join(', ')}>`;
    case 'br':
      return `br ${[...operands.map(typed), ...instruction.targets.map(label)].join(', ')}`;
    case 'switch': {
      const [fallback, ...targets] = instruction.targets.map(label);
      const cases = instruction.cases.map(
        (bits, index) => `${printType(operand(instruction, 0).type)} ${bits}, ${targets[index] ?? ''}`,
      );
      return `switch ${all}, ${fallback ?? ''} [ ${cases.join(' ')} ]`;
    }
    case 'ret':
      return `ret ${all || 'void'}`;
    case 'select':
    case 'fneg':
    case 'freeze':
    case 'extractelement':
    case 'insertelement':
    case 'unreachable':
      return words(op, flags, all);
    default:
      return operands.length === 2 ? words(op, flags, pair()) : words(op, flags, all, 'to', type);
  }
}

function edgesOf(from: Block, to: Block): Block[] {
  const terminator = terminatorOf(from);
  return 'targets' in terminator ? terminator.targets.filter((target) => target === to) : [];
}
