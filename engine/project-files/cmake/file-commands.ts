/** The commands that look at the project's files, or make one. */
import { isSourceName } from '../../source/file-kinds.ts';
import { directoryOf, fileNameOf, resolvePath } from '../../toolchain/files.ts';
import { type Builtin, byKeyword, type Configuration, isFalse, NotUnderstood } from './configuration.ts';

export const FILE_COMMANDS: Record<string, Builtin> = {
  file(state, [operation = '', first = '', ...rest]) {
    if (operation === 'GLOB' || operation === 'GLOB_RECURSE') state.set(first, glob(state, rest, operation !== 'GLOB'));
    else if (operation === 'WRITE') state.generated.set(state.resolve(first), rest.join(''));
    else if (operation === 'READ') state.set(rest[0] ?? '', contentOf(state, first));
    // Programs run in the project's own folder, so nothing need be copied to them.
    else if (!['COPY', 'MAKE_DIRECTORY', 'INSTALL'].includes(operation)) throw new NotUnderstood(`file(${operation})`);
  },
  aux_source_directory(state, [folder = '', name = '']) {
    const sources = state.paths().filter((path) => directoryOf(path) === state.resolve(folder) && isSourceName(path));
    state.set(name, [...state.list(name), ...sources.sort()]);
  },
  get_filename_component(state, [name = '', path = '', part = '']) {
    state.set(name, componentOf(state, path, part));
  },
  configure_file(state, [input = '', output = '', ...options]) {
    const path = resolvePath(state.get('CMAKE_CURRENT_BINARY_DIR') ?? '', output);
    const text = contentOf(state, input);
    state.generated.set(path, options.includes('COPYONLY') ? text : configure(state, text, options.includes('@ONLY')));
  },
};

function contentOf(state: Configuration, path: string): string {
  const text = state.read(state.resolve(path));
  if (text === undefined) throw new NotUnderstood(`${fileNameOf(path)}, which is not among the files,`);
  return text;
}

function glob(state: Configuration, args: string[], recurses: boolean): string[] {
  const sections = byKeyword(args, ['RELATIVE', 'LIST_DIRECTORIES', 'CONFIGURE_DEPENDS', 'FOLLOW_SYMLINKS']);
  const patterns = [...sections].flatMap(([keyword, words]) => words.slice(/^(REL|LIST)/.test(keyword) ? 1 : 0));
  const base = sections.get('RELATIVE')?.[0];
  const listsFolders = !isFalse(sections.get('LIST_DIRECTORIES')?.[0] ?? (recurses ? 'OFF' : 'ON'));
  const paths = new Set(state.paths());
  for (const path of listsFolders ? paths : []) paths.add(directoryOf(path));

  return patterns.flatMap((pattern) => {
    const absolute = state.resolve(pattern);
    const folder = `${wildcards(directoryOf(absolute))}/${recurses ? '(.*/)?' : ''}`;
    const expression = `^${folder}${wildcards(fileNameOf(absolute))}$`;
    const fixed = absolute.split(/[*?[]/, 1).join('');
    const found = [...paths].filter((path) => path.startsWith(fixed) || recurses);
    return found
      .filter((path) => state.match(expression, path) !== undefined)
      .map((path) => (base === undefined ? path : path.replace(`${state.resolve(base)}/`, '')))
      .sort();
  });
}

function wildcards(pattern: string): string {
  return pattern
    .replace(/[.+^$()|\\]/g, '\\$&')
    .replace(/\*+/g, '[^/]*')
    .replaceAll('?', '[^/]');
}

function componentOf(state: Configuration, path: string, part: string): string {
  const name = fileNameOf(path);
  const dot = /LAST|WLE/.test(part) ? name.lastIndexOf('.') : name.indexOf('.');
  if (part === 'NAME') return name;
  if (part === 'NAME_WE' || part === 'NAME_WLE') return dot < 0 ? name : name.slice(0, dot);
  if (part === 'EXT' || part === 'LAST_EXT') return dot < 0 ? '' : name.slice(dot);
  if (part === 'DIRECTORY' || part === 'PATH') return path.includes('/') ? directoryOf(path) : '';
  if (part === 'ABSOLUTE' || part === 'REALPATH') return state.resolve(path);
  throw new NotUnderstood(`get_filename_component(${part})`);
}

function configure(state: Configuration, template: string, onlyAtSigns: boolean): string {
  const valueOf = (name: string): string => state.get(name) ?? '';
  return template
    .replace(/#cmakedefine(01)? +(\w+)(.*)/g, (_, asNumber: string | undefined, name: string, rest: string) => {
      const isOn = !isFalse(valueOf(name));
      if (asNumber) return `#define ${name} ${Number(isOn)}`;
      return isOn ? `#define ${name}${rest}` : `/* #undef ${name} */`;
    })
    .replace(/@(\w+)@|\$\{(\w+)\}/g, (reference, marked: string | undefined, braced: string) =>
      marked === undefined && onlyAtSigns ? reference : valueOf(marked ?? braced),
    );
}
