/** Puts a probe before each access of host code that could touch memory which a command uses. */
import { Use } from '../../check/abi.ts';
import { getOrAdd } from '../../get-or-add.ts';
import { DebugInfo } from '../../ir/text/debug-info.ts';
import { isConstant, NAME, printOutline, readOutline, readSymbol, type Outline } from '../../ir/text/outline.ts';
import { cStringConstant, cStringIn } from '../../ir/text/strings.ts';
import { EXCEPTIONS, SIMD } from '../../toolchain/clang-flags.ts';
import type { CompileContext } from '../context.ts';
import { HostFunction, splitList, valueOf } from './host-function.ts';
import { inlineOnly } from './inline-only.ts';
import { effectsOf, type Effect } from './library-effects.ts';
import { Mark, withDeclarations, withHostMarks } from './marks.ts';
import { library } from './probe-calls.ts';

const CALLER = library('caller');
const DECLARATIONS = [
  `void @${library('host')}(ptr, ptr, i32, i32, ptr)`,
  `void @${library('host_text')}(ptr, i32, ptr)`,
  `void @${library('host_escape')}(ptr, i32)`,
  `i32 @${library('host_index')}(i32, i32, i32, i32, ptr, i32, ptr)`,
];
const ELEMENT = `define internal ptr @${Mark.element}(ptr %address, i32, i32, i32) alwaysinline nounwind {\n  ret ptr %address\n}`;

const ACCESS = new RegExp(String.raw`^ +(?:%${NAME} = )?(load|store|atomicrmw|cmpxchg)(?: atomic| volatile| weak)* `);
const CALL = new RegExp(String.raw`^ +(?:%${NAME} = )?(?:\w*tail )?(?:call|invoke) .*?([@%])(${NAME})\(`);
const UNLIMITED = '-1';

export async function withHostProbes(context: CompileContext, hostIr: string): Promise<string> {
  const outline = readOutline(await inlineOnly(context, withHostMarks(readOutline(hostIr)), [...SIMD, ...EXCEPTIONS]));
  const places = new Places(outline);
  const symbols = new Map(outline.symbols);
  for (const symbol of outline.symbols.values()) {
    if (symbol.kind === 'function' && symbol.isDefined)
      symbols.set(symbol.name, {
        ...symbol,
        text: new FunctionProber(new HostFunction(symbol.text), outline, places).text(),
      });
  }
  for (const added of [ELEMENT, `@${CALLER} = external global ptr`, ...places.definitions].map(readSymbol))
    symbols.set(added.name, added);
  return printOutline(withDeclarations({ ...outline, symbols }, DECLARATIONS));
}

/** The `Place` structures of wasm/libcheck/host.cpp. */
class Places {
  readonly definitions: string[] = [];
  private readonly names = new Map<string, string>();
  private readonly debugInfo: DebugInfo;

  constructor({ metadata }: Outline) {
    this.debugInfo = new DebugInfo(metadata);
  }

  /** Null for a line that is not the user's. */
  of(line: string): string {
    const location = this.debugInfo.locationOf(line);
    if (!location) return 'null';
    const file = this.define(`constant ${cStringConstant(location.file)}`);
    return this.define(
      `global { i32, ptr, i32, i32 } { i32 0, ptr ${file}, i32 ${location.line}, i32 ${location.column} }`,
    );
  }

  private define(value: string): string {
    return getOrAdd(this.names, value, () => {
      const name = `@check.place.${this.definitions.length}`;
      this.definitions.push(`${name} = private ${value}`);
      return name;
    });
  }
}

class FunctionProber {
  private readonly output: string[] = [];
  private temporaries = 0;
  private bundle = '';
  private place = 'null';

  constructor(
    private readonly fn: HostFunction,
    private readonly outline: Outline,
    private readonly places: Places,
  ) {}

  text(): string {
    for (const { lines, bundle } of this.fn.blocks) {
      this.bundle = bundle;
      lines.forEach((line, index) => {
        const [access, call] = [ACCESS.exec(line), CALL.exec(line)];
        // An invoke has its location on its second line.
        if (access ?? call) this.place = this.places.of(/\binvoke /.test(line) ? (lines[index + 1] ?? '') : line);
        if (access) this.probeAccess(access[1] ?? '', splitList(line, access[0].length));
        else if (call) this.probeCall(call[1] === '@' ? call[2] : undefined, splitList(line, call[0].length));
        this.output.push(line);
      });
      this.output.push('');
    }
    return `${this.fn.header}\n${this.output.slice(0, -1).join('\n')}\n}`;
  }

  private probeAccess(op: string, [first = '', second = '']: readonly string[]): void {
    const isPointerFirst = op === 'atomicrmw' || op === 'cmpxchg';
    const pointer = (isPointerFirst ? first : second).replace(
      /( syncscope\(.*\))? (unordered|monotonic|acquire|release|seq_cst)$/,
      '',
    );
    const type = /^(<.*?>|\S+)/.exec(isPointerFirst ? second : first)?.[0] ?? '';
    this.touch(valueOf(pointer), String(bytesOf(type)), op === 'load' ? Use.read : Use.write);
  }

  private probeCall(callee: string | undefined, operands: readonly string[]): void {
    if (this.place !== 'null' && !/^(llvm\.|__syclpad_)/.test(callee ?? ''))
      this.output.push(`  store ptr ${this.place}, ptr @${CALLER}`);
    if (callee === undefined || this.outline.symbols.get(callee)?.isDefined) return;
    const values = operands.map(valueOf);
    const effects = effectsOf(callee, (at: number) =>
      cStringIn(this.outline.symbols.get(values[at]?.slice(1) ?? '')?.text ?? ''),
    );
    for (const effect of effects ?? []) this.probeEffect(effect, values, operands);
    if (effects) return;
    for (const operand of operands.filter((each) => each.startsWith('ptr ') && valueOf(each).startsWith('%'))) {
      const bytes = /dereferenceable\((\d+)\)/.exec(operand)?.[1];
      // The standard library takes a reference in order to use it. The program's other sources have their own probes.
      if (bytes && /^_ZN?K?St/.test(callee)) this.touch(valueOf(operand), bytes, Use.read);
      this.call('host_escape', `ptr ${valueOf(operand)}, i32 ${bytes ?? UNLIMITED}`);
    }
  }

  private probeEffect(effect: Effect, values: readonly string[], operands: readonly string[]): void {
    const pointer = values[effect.at];
    // The program may have a function of its own by such a name.
    if (pointer === undefined || !operands[effect.at]?.startsWith('ptr ')) return;
    const number = (index: number): string => {
      const [type = '', value = '1'] = [operands[index]?.split(' ')[0], values[index]];
      if (type === 'i32' || type === '') return value;
      return this.define(`${type === 'ptr' ? 'ptrtoint' : 'trunc'} ${type} ${value} to i32`);
    };
    if (effect.kind === 'text') {
      this.call(
        'host_text',
        `ptr ${pointer}, i32 ${effect.limit === undefined ? UNLIMITED : number(effect.limit)}, ptr ${this.place}`,
      );
    } else if (effect.kind === 'fill') {
      this.touch(pointer, '1', Use.write);
      this.call('host_escape', `ptr ${pointer}, i32 ${UNLIMITED}`);
    } else {
      const bytes =
        'end' in effect
          ? this.define(`sub i32 ${number(effect.end)}, ${number(effect.at)}`)
          : effect.count.reduce(
              (product, index) => this.define(`mul i32 ${product}, ${number(index)}`),
              String(effect.unit ?? 1),
            );
      this.touch(pointer, bytes, Use[effect.kind]);
    }
  }

  private touch(pointer: string, bytes: string, use: number): void {
    const { root, subscripts } = this.fn.describe(pointer);
    const global = root.startsWith('@') ? this.outline.symbols.get(root.slice(1)) : undefined;
    if (global && isConstant(global)) return;
    const allowed = subscripts.reduce((rest, operands) => {
      const all = `i32 ${rest}, ${operands}, ptr ${root}, i32 ${use}, ptr ${this.place}`;
      return this.define(`call i32 @${library('host_index')}(${all})${this.bundle}`);
    }, bytes);
    this.call('host', `ptr ${pointer}, ptr ${root}, i32 ${allowed}, i32 ${use}, ptr ${this.place}`);
  }

  private call(name: string, operands: string): void {
    this.output.push(`  call void @${library(name)}(${operands})${this.bundle}`);
  }

  private define(expression: string): string {
    const name = `%check.${this.temporaries++}`;
    this.output.push(`  ${name} = ${expression}`);
    return name;
  }
}

/** clang loads and stores only scalars and vectors. Anything else is judged by its first byte. */
function bytesOf(type: string): number {
  const [, length = '1', element = type] = /^<(\d+) x (\w+)>/.exec(type) ?? [];
  const named: Record<string, number | undefined> = { ptr: 4, float: 4, double: 8, fp128: 16 };
  return Number(length) * (named[element] ?? Math.ceil(Number(/^i(\d+)$/.exec(element)?.[1] ?? 8) / 8));
}
