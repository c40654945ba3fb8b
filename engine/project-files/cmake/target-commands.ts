/** The commands that make targets and set their properties. */
import { getOrAdd } from '../../get-or-add.ts';
import { driverWords } from '../arguments.ts';
import {
  type Builtin,
  byKeyword,
  type Configuration,
  isFalse,
  NotUnderstood,
  type Properties,
  splitList,
  type Target,
} from './configuration.ts';
import { splitFlags } from './flags.ts';

const TYPE_WORD =
  /^(STATIC|SHARED|MODULE|OBJECT|INTERFACE|UNKNOWN|IMPORTED|GLOBAL|WIN32|MACOSX_BUNDLE|EXCLUDE_FROM_ALL)$/;
const PLACEMENT_WORD = /^(SYSTEM|BEFORE|AFTER|debug|optimized|general)$/;
const PATH_PROPERTY = /SOURCES|DIRECTORIES$/;

export const TARGET_COMMANDS: Record<string, Builtin> = {
  add_executable: (state, args) => addTarget(state, args, 'EXECUTABLE'),
  add_library(state, args) {
    const isBare = args.includes('INTERFACE') || args.includes('IMPORTED');
    if (args.includes('IMPORTED') && !args.includes('INTERFACE'))
      state.remark(`the library ${args[0] ?? ''} is not available here`);
    else if (/^(SHARED|MODULE)$/.test(args[1] ?? '')) state.remark(`${args[0] ?? ''} is linked statically here`);
    addTarget(state, args, isBare ? 'INTERFACE' : args.includes('OBJECT') ? 'OBJECT' : 'STATIC');
  },
  // Every C++ source is compiled with -fsycl anyway, which leaves AdaptiveCpp's choice of targets.
  add_sycl_to_target(state, args) {
    const { properties } = targetNamed(state, byKeyword(args, ['TARGET']).get('TARGET')?.[0] ?? args[0]);
    const targets = state.get('ACPP_TARGETS') ?? state.get('HIPSYCL_TARGETS');
    const flags = targets ? driverWords({ words: ['acpp', `--acpp-targets=${targets}`], variables: {} }) : [];
    for (const property of ['COMPILE_OPTIONS', 'LINK_OPTIONS']) append(state, properties, property, flags);
  },

  target_sources: forTarget('SOURCES'),
  target_include_directories: forTarget('INCLUDE_DIRECTORIES'),
  target_compile_definitions: forTarget('COMPILE_DEFINITIONS'),
  target_compile_options: forTarget('COMPILE_OPTIONS'),
  target_compile_features: forTarget('COMPILE_FEATURES'),
  target_link_libraries: forTarget('LINK_LIBRARIES'),
  target_link_options: forTarget('LINK_OPTIONS'),
  target_link_directories: forTarget('LINK_DIRECTORIES'),

  include_directories: forDirectory('INCLUDE_DIRECTORIES', true),
  add_compile_definitions: forDirectory('COMPILE_DEFINITIONS', true),
  add_definitions: (state, args) =>
    forDirectory('DEFINITIONS', true)(state, splitFlags(args.join(' ').replace(/(?<=\w=)"([^"]*)"/g, `'"$1"'`))),
  add_compile_options: forDirectory('COMPILE_OPTIONS', false),
  add_link_options: forDirectory('LINK_OPTIONS', false),
  link_libraries: forDirectory('LINK_LIBRARIES', false),
  link_directories: forDirectory('LINK_DIRECTORIES', false),

  set_target_properties: (state, args) => setProperties(args, (name) => targetNamed(state, name).properties),
  set_source_files_properties: (state, args) => setProperties(args, (path) => propertiesOfSource(state, path)),
  set_property(state, [scope = '', ...args]) {
    const sections = byKeyword(args, ['APPEND', 'APPEND_STRING', 'PROPERTY']);
    const [property = '', ...values] = sections.get('PROPERTY') ?? [];
    if (scope === 'GLOBAL' || scope === 'CACHE' || scope === 'TEST') return;
    if (scope !== 'TARGET' && scope !== 'SOURCE') throw new NotUnderstood(`set_property(${scope})`);
    for (const name of sections.get('') ?? []) {
      const properties = scope === 'TARGET' ? targetNamed(state, name).properties : propertiesOfSource(state, name);
      if (!sections.has('APPEND') && !sections.has('APPEND_STRING')) properties.delete(property);
      append(state, properties, property, values);
    }
  },
  get_target_property(state, [variable = '', name, property = '']) {
    state.set(variable, targetNamed(state, name).properties.get(property) ?? `${variable}-NOTFOUND`);
  },
};

function addTarget(state: Configuration, [name = '', ...rest]: string[], type: Target['type']): void {
  if (rest[0] === 'ALIAS') {
    state.targets.set(name, targetNamed(state, rest[1]));
    return;
  }
  const { directory, location } = state;
  const properties: Properties = new Map(type === 'INTERFACE' ? [] : directory.properties);
  for (const property of ['CXX_STANDARD', 'C_STANDARD']) properties.set(property, state.list(`CMAKE_${property}`));
  append(
    state,
    properties,
    'SOURCES',
    rest.filter((word) => !TYPE_WORD.test(word)),
  );
  if (!isFalse(state.get('CMAKE_INCLUDE_CURRENT_DIR') ?? '')) {
    append(state, properties, 'INCLUDE_DIRECTORIES', [state.get('CMAKE_CURRENT_BINARY_DIR') ?? '', directory.path]);
  }
  state.targets.set(name, { name, type, directory, properties, location });
}

function targetNamed({ targets }: Configuration, name = ''): Target {
  const target = targets.get(name);
  if (!target) throw new NotUnderstood(`the target '${name}', which was never added,`);
  return target;
}

function propertiesOfSource(state: Configuration, path: string): Properties {
  return getOrAdd(state.sourceProperties, state.resolve(path), (): Properties => new Map());
}

function append(state: Configuration, properties: Properties, name: string, values: readonly string[]): void {
  // A list inside a generator expression stays whole until that is evaluated.
  const text = values.join(';');
  const items = text.includes('$<') ? joinExpressions(text.split(/(?<!\\);/)) : splitList(text);
  const placed = items.map((item) => (PATH_PROPERTY.test(name) && !item.startsWith('$<') ? state.resolve(item) : item));
  const all = (properties.get(name) ?? []).concat(placed);
  state.spend(all.length + text.length);
  properties.set(name, all);
}

function joinExpressions(pieces: readonly string[]): string[] {
  const items: string[] = [];
  let depth = 0;
  for (const piece of pieces) {
    items.push(depth > 0 ? `${items.pop() ?? ''};${piece}` : piece);
    for (const [mark] of piece.matchAll(/\$<|>/g)) depth = Math.max(depth + (mark === '>' ? -1 : 1), 0);
  }
  return items.filter(Boolean);
}

function forTarget(property: string): Builtin {
  return (state, [name, ...args]) => {
    const { properties } = targetNamed(state, name);
    const words = args.filter((word) => !PLACEMENT_WORD.test(word));
    for (const [visibility, values] of byKeyword(words, ['PUBLIC', 'PRIVATE', 'INTERFACE'])) {
      if (visibility !== 'INTERFACE') append(state, properties, property, values);
      if (visibility !== 'PRIVATE') append(state, properties, `INTERFACE_${property}`, values);
    }
  };
}

/** Some of these commands also reach the targets that the folder already has. */
function forDirectory(property: string, reachesBack: boolean): Builtin {
  return (state, args) => {
    const values = args.filter((word) => !PLACEMENT_WORD.test(word));
    state.spend(state.targets.size);
    const earlier = new Set([...state.targets.values()].filter(({ directory }) => directory === state.directory));
    for (const { properties } of [state.directory, ...(reachesBack ? earlier : [])]) {
      append(state, properties, property, values);
    }
  };
}

function setProperties(args: string[], propertiesOf: (name: string) => Properties): void {
  const sections = byKeyword(args, ['PROPERTIES']);
  const pairs = sections.get('PROPERTIES') ?? [];
  for (const properties of (sections.get('') ?? []).map(propertiesOf)) {
    for (let index = 0; index < pairs.length; index += 2) {
      properties.set(pairs[index] ?? '', joinExpressions((pairs[index + 1] ?? '').split(';')));
    }
  }
}
