/** Runs CMake files: their blocks, functions, macros, includes and subdirectories. */
import { DiagnosticError, errorAt } from '../../diagnostic.ts';
import { directoryOf } from '../../toolchain/files.ts';
import { holds } from './conditions.ts';
import { type Builtin, byKeyword, COMMAND_COST, type Configuration, NotUnderstood, ROOT } from './configuration.ts';
import { expandArguments } from './expand.ts';
import { FILE_COMMANDS } from './file-commands.ts';
import { PROJECT_COMMANDS } from './project-commands.ts';
import { NESTING_LIMIT, parseCMake, type Statement } from './syntax.ts';
import { TARGET_COMMANDS } from './target-commands.ts';
import { VARIABLE_COMMANDS } from './variable-commands.ts';

type Jump = 'break' | 'continue' | 'return' | undefined;

const BUILTINS = new Map<string, Builtin>(
  Object.entries({ ...VARIABLE_COMMANDS, ...FILE_COMMANDS, ...PROJECT_COMMANDS, ...TARGET_COMMANDS }),
);

/** Commands, and CMake's own modules, that change nothing in how a program is built. */
const IRRELEVANT =
  /^(cmake_(minimum_required|policy|print_\w+)|enable_(testing|language)|add_(test|dependencies|custom_target)|set_tests_properties|install|export|mark_as_advanced|source_group|include_guard)$/;
const STANDARD_MODULE = /^(CTest|CPack|GNUInstallDirs|CMake[A-Z]\w+|Check\w+|FetchContent|ExternalProject)$/;

export class Interpreter {
  /** The folders whose CMakeLists.txt has run. */
  readonly visited = new Set<string>();
  private depth = 0;

  constructor(private readonly state: Configuration) {}

  runDirectory(path: string): void {
    const { state } = this;
    const outer = state.directory;
    this.visited.add(path);
    this.inScope(() => {
      state.directory = { path, variables: state.variables, properties: new Map(outer.properties) };
      state.set('CMAKE_CURRENT_SOURCE_DIR', path);
      state.set('CMAKE_CURRENT_BINARY_DIR', `${ROOT}/build${path.slice(ROOT.length)}`);
      if (state.get('CMAKE_SOURCE_DIR') === undefined) {
        state.set('CMAKE_SOURCE_DIR', path);
        state.set('CMAKE_BINARY_DIR', state.get('CMAKE_CURRENT_BINARY_DIR') ?? '');
      }
      this.runFile(`${path}/CMakeLists.txt`);
    });
    state.directory = outer;
  }

  private runFile(path: string): void {
    const { state } = this;
    const text = state.read(path);
    const name = path.replace(`${ROOT}/`, '');
    if (text === undefined) return state.remark(`${name} is not among the files`);
    const outer = state.get('CMAKE_CURRENT_LIST_FILE') ?? path;
    const enter = (file: string): void => {
      state.set('CMAKE_CURRENT_LIST_FILE', file);
      state.set('CMAKE_CURRENT_LIST_DIR', directoryOf(file));
    };
    enter(path);
    this.run(this.parse(text, name));
    enter(outer);
  }

  private parse(text: string, name: string): Statement[] {
    try {
      return parseCMake(text, name);
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      for (const { message, locations } of error.diagnostics) {
        this.state.remark(`${message}, so this file is left out`, locations[0]);
      }
      return [];
    }
  }

  private run(statements: readonly Statement[]): Jump {
    const { state } = this;
    state.spend(COMMAND_COST);
    if (++this.depth > 2 * NESTING_LIMIT) {
      throw errorAt('cmake', 'reading stopped here: calls and includes are nested too deeply', state.location);
    }
    let jump: Jump;
    for (const statement of statements) {
      state.location = statement.location;
      state.spend(COMMAND_COST);
      try {
        jump = this.step(statement);
      } catch (error) {
        if (!(error instanceof NotUnderstood)) throw error;
        state.remark(`${error.message} is not understood`);
      }
      if (jump) break;
    }
    this.depth--;
    return jump;
  }

  private step(statement: Statement): Jump {
    const { state } = this;
    const { name, body } = statement;
    const isMet = (branch: Statement): boolean => {
      state.location = branch.location;
      state.spend(COMMAND_COST);
      return branch.name === 'else' || holds(state, expandArguments(state, branch.args));
    };
    if (name === 'break' || name === 'continue' || name === 'return') return name;
    if (name === 'if') return this.run([statement, ...statement.branches].find(isMet)?.body ?? []);
    if (name === 'while') return this.loop(body, () => isMet(statement));
    if (name === 'block') return this.inScope(() => this.run(body));

    const args = expandArguments(state, statement.args).map(({ text }) => text);
    const [first = ''] = args;
    const definition = state.definitions.get(name);
    const builtin = BUILTINS.get(name);
    if (name === 'foreach') return this.forEach(first, args.slice(1), body);
    if (definition) return this.call(definition, args);
    if (name === 'function' || name === 'macro') state.definitions.set(first.toLowerCase(), statement);
    else if (name === 'add_subdirectory') this.runDirectory(state.resolve(first));
    else if (name === 'include') this.include(first, args.includes('OPTIONAL'));
    else if (builtin) builtin(state, args);
    else if (!IRRELEVANT.test(name)) throw new NotUnderstood(`${name}()`);
    return undefined;
  }

  private loop(body: readonly Statement[], advance: () => boolean): Jump {
    while (advance()) {
      const jump = this.run(body);
      if (jump === 'break') break;
      if (jump === 'return') return jump;
    }
    return undefined;
  }

  private forEach(variable: string, args: string[], body: readonly Statement[]): Jump {
    const items = this.itemsOf(args);
    return this.loop(body, () => {
      const item = items.next();
      if (!item.done) this.state.set(variable, item.value);
      return !item.done;
    });
  }

  private *itemsOf(args: string[]): Generator<string | number, void> {
    const [form, ...rest] = args;
    if (form === 'RANGE') {
      const [start = 0, stop = 0, step = 1] = (rest.length === 1 ? ['0', ...rest] : rest).map(Number);
      for (let value = start; value <= stop; value += step) yield value;
    } else if (form === 'IN') {
      if (rest[0] === 'ZIP_LISTS') throw new NotUnderstood('foreach(IN ZIP_LISTS)');
      for (const [keyword, words] of byKeyword(rest, ['LISTS', 'ITEMS'])) {
        yield* keyword === 'LISTS' ? words.flatMap((name) => this.state.list(name)) : words;
      }
    } else yield* args;
  }

  private call({ name: kind, args: [, ...parameters], body }: Statement, args: string[]): Jump {
    const values = new Map([
      ...parameters.map(({ text }, index) => [text, args[index] ?? ''] as const),
      ...args.map((value, index) => [`ARGV${index}`, value] as const),
      ['ARGC', String(args.length)],
      ['ARGV', args.join(';')],
      ['ARGN', args.slice(parameters.length).join(';')],
    ]);
    if (kind === 'macro') return this.run(this.substitute(body, values));
    this.inScope(() => {
      for (const [name, value] of values) this.state.set(name, value);
      this.run(body);
    });
    return undefined;
  }

  /** A macro's parameters are no variables: their values are put into its text. */
  private substitute(statements: readonly Statement[], values: ReadonlyMap<string, string>): Statement[] {
    const replace = (text: string): string => {
      this.state.spend(text.length + 10);
      return text.replace(/\$\{([\w.+-]+)\}/g, (reference, name: string) => {
        const value = values.get(name) ?? reference;
        this.state.spend(value.length);
        return value;
      });
    };
    this.state.spend(statements.length * COMMAND_COST);
    return statements.map((statement) => ({
      ...statement,
      args: statement.args.map(({ kind, text }) => ({ kind, text: kind === 'bracket' ? text : replace(text) })),
      body: this.substitute(statement.body, values),
      branches: this.substitute(statement.branches, values),
    }));
  }

  private include(name: string, isOptional: boolean): void {
    const { state } = this;
    const modules = state.list('CMAKE_MODULE_PATH').map((folder) => `${folder}/${name}.cmake`);
    const path = [name, ...modules].map((place) => state.resolve(place)).find((place) => state.files.has(place));
    if (path !== undefined) this.runFile(path);
    else if (!isOptional && !STANDARD_MODULE.test(name)) state.remark(`include(${name}) is not among the files`);
  }

  private inScope<Result>(action: () => Result): Result {
    const { state } = this;
    const outer = state.variables;
    state.spend(outer.size * 2);
    state.outerScopes.push(outer);
    state.variables = new Map(outer);
    const result = action();
    state.outerScopes.pop();
    state.variables = outer;
    return result;
  }
}
