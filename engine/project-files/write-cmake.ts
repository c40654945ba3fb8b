/** A CMakeLists.txt that builds a project with the real DPC++. */
import { joinCommandLine } from '../driver/split-command.ts';
import type { Project } from '../project/project.ts';
import { directoryOf, fileNameOf, tidyPath } from '../toolchain/files.ts';
import { type CompilerArgument, INCLUDE_OPTIONS, valueOf } from './arguments.ts';
import { type NativeTarget, nativeTargets, stemOfTarget } from './native-targets.ts';

const PREAMBLE = `# Written by syclpad. With DPC++ on the path:
#   cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.20)

if(NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER NAMES icpx clang++ REQUIRED)
endif()`;

const PATH_OPTIONS = [...INCLUDE_OPTIONS, '-include', '-imacros', '-L'];
/** What make and ninja can both hold in the name of a file. */
const PLAIN_NAME = /^[\p{L}\p{N}_ .,+@/-]+$/u;

/** `folder` is where the project's files lie, from the CMakeLists.txt: empty, or a name and a slash. */
export function writeCMake(project: Project, folder: string): string {
  const targets = nativeTargets(project);
  const hasC = targets.some(({ sources }) => sources.some(isC));
  const writer = new TargetWriter(folder);
  const blocks = [
    PREAMBLE,
    ...(hasC ? ['if(NOT DEFINED ENV{CC})\n  find_program(CMAKE_C_COMPILER NAMES icx clang REQUIRED)\nendif()'] : []),
    `project(syclpad_project LANGUAGES ${hasC ? 'C ' : ''}CXX)`,
    ...targets.map((target) => writer.write(target).join('\n')),
    ...(targets.length > 0
      ? []
      : ['message(FATAL_ERROR "The project has no compiler command, so there is nothing to build.")']),
  ];
  return `${blocks.join('\n\n')}\n`;
}

class TargetWriter {
  private readonly names = new Map<NativeTarget, string>();
  private readonly taken = new Set<string>();

  constructor(private readonly folder: string) {}

  write(target: NativeTarget): string[] {
    const name = this.unique(stemOfTarget(target));
    this.names.set(target, name);
    const lines: string[] = [];
    const call = (command: string, keyword: string, args: readonly string[]): void => {
      const head = `${command}(${name} ${keyword}`.trim();
      // CMake splits no list after an unmatched bracket, so such an argument must not share a call.
      const groups = args.some((word) => /[[\]]|\\\\"$/.test(word)) ? args.map((word) => [word]) : [args];
      for (const group of groups.filter(({ length }) => length > 0)) {
        lines.push(`${[head, ...group].join(group.join(' ').length > 70 ? '\n  ' : ' ')})`);
      }
    };

    const linkedFrom = new Set<string>();
    const file = (path: string): string => {
      if (PLAIN_NAME.test(path)) return quoted((this.folder || (/^[A-Z0-9_]+$/.test(path) ? './' : '')) + path);
      // Some characters cannot be told to make or ninja, so the file is built through a link with a plain name.
      const link = `"\${CMAKE_CURRENT_BINARY_DIR}/${this.unique(`link_${fileNameOf(path)}`, true)}"`;
      const original = `"\${CMAKE_CURRENT_SOURCE_DIR}/${escaped(this.folder + path)}"`;
      lines.push(`file(CREATE_LINK ${original} ${link} SYMBOLIC COPY_ON_ERROR)`);
      linkedFrom.add(directoryOf(path));
      return link;
    };
    const sources = target.sources.map((path) => ({ path, argument: file(path) }));
    const objects: string[] = [];
    const libraries: string[] = [];
    for (const input of target.inputs) {
      const built = typeof input === 'string' ? undefined : this.names.get(input);
      if (typeof input === 'string') objects.push(file(input));
      else if (built !== undefined && input.type === 'object') objects.push(`$<TARGET_OBJECTS:${built}>`);
      else if (built !== undefined && input.type === 'archive') libraries.push(built);
    }
    const files = [...sources.map(({ argument }) => argument), ...objects];
    if (target.type === 'executable') call('add_executable', '', files.length > 0 ? files : ['""']);
    else call('add_library', target.type === 'object' ? 'OBJECT' : 'STATIC', files);
    if (target.type === 'executable') {
      call('set_target_properties', 'PROPERTIES', [
        `OUTPUT_NAME ${plain(fileNameOf(target.output), true)} LINKER_LANGUAGE CXX`,
      ]);
    }
    for (const { argument } of sources.filter(({ path }) => !/\.(c|cc|cpp|cxx|C)$/.test(path))) {
      lines.push(`set_source_files_properties(${argument} PROPERTIES LANGUAGE CXX)`);
    }

    const compileFlags = sources.length > 0 ? target.compileFlags : [];
    const folders = compileFlags.flatMap((flag) => valueOf(flag, '-I') ?? []);
    const options = [
      ...Array.from(linkedFrom, (path): CompilerArgument => ({ words: ['-iquote', path], isOption: true })),
      ...compileFlags.filter((flag) => valueOf(flag, '-I') === undefined),
    ];
    const mixesLanguages = target.sources.some(isC);
    const spelt = options.map((flag) => {
      const isForCpp = mixesLanguages && /sycl|offload|^-Xs|^-std=\w+\+\+/.test(flag.words[0]);
      return this.option(flag, isForCpp);
    });
    const isLibrary = ({ words }: CompilerArgument): boolean => words.length === 1 && /^-l[\w+.-]+$/.test(words[0]);
    const linkOptions = target.linkFlags.filter((flag) => !isLibrary(flag));
    const needsWhole = linkOptions.some(({ words }) => words.join().includes('whole-archive'));
    call(
      'target_include_directories',
      'PRIVATE',
      folders.map((path) => `"${this.anchored(path)}"`),
    );
    call('target_compile_options', 'PRIVATE', spelt);
    call(
      'target_link_options',
      'PRIVATE',
      linkOptions.filter(({ words }) => !words.join().includes('whole-archive')).map((flag) => this.option(flag)),
    );
    call('target_link_libraries', 'PRIVATE', [
      ...(needsWhole ? ['-Wl,--whole-archive', ...libraries, '-Wl,--no-whole-archive'] : libraries),
      ...target.linkFlags.filter(isLibrary).map(({ words }) => words[0]),
    ]);
    return lines;
  }

  private option(flag: CompilerArgument, isForCppAlone = false): string {
    const option = PATH_OPTIONS.find((name) => flag.words[0].startsWith(name));
    const [word, value] = flag.words;
    let text: string;
    if (option !== undefined) text = option + this.anchored(valueOf(flag, option) ?? '');
    else if (value === undefined || /^-[DU]$/.test(word)) text = listItem(word + (value ?? ''));
    // CMake drops a word that it has seen before, unless it is part of such a group.
    else text = `SHELL:${listItem(joinCommandLine(flag.words))}`;
    if (isForCppAlone) return `"$<$<COMPILE_LANGUAGE:CXX>:${text}>"`;
    return /^[\w=,+./-]+$/.test(text) ? text : `"${text}"`;
  }

  private anchored(path: string): string {
    if (path.startsWith('/')) return listItem(path);
    return `\${CMAKE_CURRENT_SOURCE_DIR}${listItem(`/${tidyPath(this.folder + path)}`.replace(/\/$/, ''))}`;
  }

  private unique(wanted: string, keepsDots = false): string {
    const stem = plain(wanted, keepsDots);
    let name = stem;
    for (let count = 2; this.taken.has(name); count++) name = keepsDots ? `${count}_${stem}` : `${stem}_${count}`;
    this.taken.add(name);
    return name;
  }
}

function isC(name: string): boolean {
  return name.endsWith('.c');
}

function plain(name: string, keepsDots: boolean): string {
  return name.replace(keepsDots ? /[^\w.+-]|^[.-]|^$/g : /\W/g, '_');
}

function escaped(text: string): string {
  return text
    .replace(/["\\$]/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replaceAll('\r', '\\r');
}

function quoted(text: string): string {
  return /^[\w+./-]+$/.test(text) ? text : `"${escaped(text)}"`;
}

/** For a property, where CMake also reads lists and generator expressions. */
function listItem(text: string): string {
  const replacements: Record<string, string> = { ';': '\\;', '>': '$<ANGLE-R>', '$<': '$<1:$><' };
  return text
    .split(/(;|>|\$<)/)
    .map((piece, index) => (index % 2 === 1 ? replacements[piece] : escaped(piece)))
    .join('');
}
