/** The arrays that stand for the kernel's memories, and the code that reaches into them. */
import type { AddressSpace } from '../../../ir/analysis/pointer-origins.ts';
import { volume } from '../../../ir/kernel.ts';
import { Binding, GLOBAL_FLOOR, Window } from '../abi.ts';
import type { Layout } from '../layout.ts';
import type { MemoryNeeds } from '../lower/memory.ts';
import type { Memory, WordOperation } from '../lower/operations.ts';
import { atom, call, compound, primary, unsigned, varying, type Expression } from '../syntax/expression.ts';
import { braced } from '../syntax/print.ts';
import { expressionFor, givesWord, parametersOf, statementsFor, type Element } from './word-operations.ts';

/** A number is a bank of a heap that has several. */
type Target = Memory | number;

/** A way on from a target that is not one array: taken when `index` is at least `from`. */
interface Route {
  readonly from: number;
  readonly target: Target;
  readonly start: string;
}

const INDEX = atom('index');

export class Memories {
  private readonly arrays = new Map<string, string>();
  private readonly functions = new Map<string, string>();

  constructor(
    private readonly layout: Layout,
    private readonly needs: MemoryNeeds,
  ) {}

  /** The variables and functions that the accesses so far have used. */
  declarations(): { variables: string[]; functions: string[] } {
    return { variables: [...this.arrays.values()], functions: [...this.functions.values()] };
  }

  access(operation: WordOperation, target: Target, index: Expression, operands: readonly Expression[]): Expression {
    const element = this.elementOf(target, index);
    const expression =
      (element && expressionFor(operation, element, operands)) ??
      call(this.functionFor(operation, target), index, ...operands);
    return target === 'arguments' ? expression : varying(expression);
  }

  /** Undefined where that takes a choice, or the index twice. */
  private elementOf(target: Target, index: Expression): Element | undefined {
    const { variant, localWords, privateWords, argumentWords, spillsLocal, spillsPrivate, fold } = this.layout;
    const fixed = /^\d\w*u$/.test(index.text) ? Number(index.text.slice(0, -1)) : undefined;
    // Code that never runs may have any index, and WGSL refuses a constant one that is out of bounds.
    const within = (words: number): Expression => ((fixed ?? 0) < words ? index : call('opaque', index));
    // A stray index must not reach the locks, which would hang the device.
    const clamped = (words: number): Expression =>
      (fixed ?? words) < words ? index : primary`min(${index}, ${unsigned(words - 1)})`;
    const scratch = (offset: Expression): Element => ({ place: primary`scratch[${offset}]`, atomic: true });

    switch (target) {
      case 'any':
        return undefined;
      case 'arguments':
        if (fixed === undefined || fixed >= argumentWords) return undefined;
        return { place: atom(`launch.arguments[${fixed >> 2}].${'xyzw'.charAt(fixed % 4)}`), atomic: false };
      case 'local':
        if (spillsLocal) return scratch(compound`localStart + ${clamped(localWords)}`);
        return this.array('localMemory', 'var<workgroup>', 'local', `, ${localWords}`, within(localWords));
      case 'private': {
        // The work-items' words are interleaved, so that neighbours touch neighbouring words.
        const stride = unsigned(volume(variant.groupSize));
        if (spillsPrivate) return scratch(compound`privateStart + ${clamped(privateWords)} * ${stride}`);
        const own = fold > 1 ? compound`privateStart + ${index}` : within(privateWords);
        return this.array('privateMemory', 'var<private>', 'private', `, ${privateWords * fold}`, own);
      }
      case 'global':
        return variant.banks > 1 ? undefined : this.bank('heap', 0, index);
      default:
        return this.bank(`heap${target}`, target, index);
    }
  }

  private bank(name: string, bank: number, index: Expression): Element {
    const storage = `@group(0) @binding(${Binding.firstBank + bank}) var<storage, read_write>`;
    return this.array(name, storage, 'global', '', index);
  }

  private array(name: string, storage: string, space: AddressSpace, length: string, index: Expression): Element {
    const atomic = space !== 'private' && this.needs.atomic.has(space);
    this.arrays.set(name, `${storage} ${name}: array<${atomic ? 'atomic<u32>' : 'u32'}${length}>;`);
    return { place: primary`${name}[${index}]`, atomic };
  }

  private functionFor(operation: WordOperation, target: Target): string {
    const name = `${operation}_${typeof target === 'number' ? `heap${target}` : target}`;
    if (!this.functions.has(name)) {
      const parameters = ['index', ...parametersOf(operation)].map((parameter) => `${parameter}: u32`).join(', ');
      const head = `fn ${name}(${parameters})${givesWord(operation) ? ' -> u32' : ''}`;
      this.functions.set(name, braced(head, this.bodyFor(operation, target)).join('\n'));
    }
    return name;
  }

  private bodyFor(operation: WordOperation, target: Target): string[] {
    if (target === 'arguments') return ['return launch.arguments[index / 4u][index % 4u];'];
    const element = this.elementOf(target, INDEX);
    if (element && operation !== 'load' && operation !== 'store') return statementsFor(operation, element);

    const operands = parametersOf(operation).map(atom);
    return this.routesOf(target, operation).map(({ from, target: next, start }, position, routes) => {
      const { text } = this.access(operation, next, compound`index - ${start}`, operands);
      const action = givesWord(operation) ? `return ${text};` : `${text}; return;`;
      return position === routes.length - 1 ? action : `if (index >= ${unsigned(from)}) { ${action} }`;
    });
  }

  /** Highest first. */
  private routesOf(target: Target, operation: WordOperation): Route[] {
    const route = (next: Target, from: number): Route => ({ from, target: next, start: unsigned(from) });
    const { banks, bankShift } = this.layout.variant;
    if (target !== 'any') {
      return Array.from({ length: banks }, (_, bank) => route(bank, bank * 2 ** bankShift)).reverse();
    }
    const windows = (['private', 'local', 'arguments'] as const)
      .filter((space) => this.needs.chosenAtRunTime.has(space) && (space !== 'arguments' || operation === 'load'))
      .map((space) => route(space, Window[space].address / 4));
    const heap = { ...route('global', GLOBAL_FLOOR / 4), start: 'launch.heapStart' };
    return this.needs.chosenAtRunTime.has('global') ? [heap, ...windows] : windows;
  }
}
