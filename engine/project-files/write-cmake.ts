/** A CMakeLists.txt that builds a project with the real DPC++. */
import { joinCommandLine } from '../driver/split-command.ts';
import { getOrAdd } from '../get-or-add.ts';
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
const CPP_ONLY = /sycl|offload|^-Xs|^-std=\w+\+\+/;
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
  private readonly links = new Map<string, string>();
  private readonly taken = new Set<string>();
  private lines: string[] = [];

  constructor(private readonly folder: string) {}

  write(target: NativeTarget): string[] {
    const name = this.unique(stemOfTarget(target));
    this.names.set(target, name);
    this.lines = [];
    const sources = target.sources.map((path) => this.file(path));
    const objects = target.inputs.flatMap((input) => {
      if (typeof input === 'string') return this.file(input);
      return input.type === 'object' && this.names.has(input) ? `$<TARGET_OBJECTS:${this.names.get(input) ?? ''}>` : [];
    });
    const files = sources.length + objects.length > 0 ? [...sources, ...objects] : ['""'];
    if (target.type === 'executable') {
      this.call(`add_executable(${name}`, files);
      const output = plain(fileNameOf(target.output)).replace(/^(all|clean|help|Makefile|CMakeFiles)$/, '$1.out');
      this.call(`set_target_properties(${name} PROPERTIES`, [`OUTPUT_NAME ${output} LINKER_LANGUAGE CXX`]);
    } else this.call(`add_library(${name} ${target.type === 'object' ? 'OBJECT' : 'STATIC'}`, files);
    for (const path of target.sources.filter((source) => !/\.(c|cc|cpp|cxx|C)$/.test(source))) {
      this.call(`set_source_files_properties(${this.file(path)} PROPERTIES`, ['LANGUAGE CXX']);
    }
    if (sources.length > 0) this.writeCompilation(name, target);
    this.writeLink(name, target);
    return this.lines;
  }

  private writeCompilation(name: string, { sources, compileFlags }: NativeTarget): void {
    const folders = compileFlags.flatMap((flag) => valueOf(flag, '-I') ?? []).map((path) => `"${this.place(path)}"`);
    // A source that is built through a link must still find the headers beside it.
    const homes = new Set(sources.filter((path) => !PLAIN_NAME.test(path)).map(directoryOf));
    const options = compileFlags
      .filter((flag) => valueOf(flag, '-I') === undefined)
      .map((flag) => this.option(flag, sources.some(isC) && CPP_ONLY.test(flag.words[0])));
    this.call(`target_include_directories(${name} PRIVATE`, folders);
    this.call(`target_compile_options(${name} PRIVATE`, [
      ...[...homes].map((path) => `"-iquote${this.place(path)}"`),
      ...options,
    ]);
  }

  private writeLink(name: string, { inputs, linkFlags }: NativeTarget): void {
    const archives = inputs.flatMap((input) =>
      typeof input !== 'string' && input.type === 'archive' ? (this.names.get(input) ?? []) : [],
    );
    const isLibrary = ({ words }: CompilerArgument): boolean => /^-l[\w+.-]+$/.test(words.join(''));
    const isWhole = ({ words }: CompilerArgument): boolean => words.join().includes('whole-archive');
    const options = linkFlags
      .filter((flag) => !isLibrary(flag) && !isWhole(flag))
      .map((flag) => this.option(flag, false));
    this.call(`target_link_options(${name} PRIVATE`, options);
    this.call(`target_link_libraries(${name} PRIVATE`, [
      ...(linkFlags.some(isWhole) ? ['-Wl,--whole-archive', ...archives, '-Wl,--no-whole-archive'] : archives),
      ...linkFlags.filter(isLibrary).map(({ words }) => words.join('')),
    ]);
  }

  private call(head: string, args: readonly string[]): void {
    // CMake splits no list after an unmatched bracket, so such an argument must not share a call.
    const groups = args.some((word) => /[[\]]|\\\\"$/.test(word)) ? args.map((word) => [word]) : [args];
    for (const group of groups.filter(({ length }) => length > 0)) {
      this.lines.push(`${[head, ...group].join(group.join(' ').length > 70 ? '\n  ' : ' ')})`);
    }
  }

  private option(flag: CompilerArgument, isForCppAlone: boolean): string {
    const option = PATH_OPTIONS.find((name) => flag.words[0].startsWith(name));
    const [word, value] = flag.words;
    let text: string;
    if (option !== undefined) text = option + this.place(valueOf(flag, option) ?? '');
    else if (value === undefined || /^-[DU]$/.test(word)) text = listItem(word + (value ?? ''));
    // CMake drops a word that it has seen before, unless it is part of such a group.
    else text = `SHELL:${listItem(joinCommandLine(flag.words))}`;
    if (isForCppAlone) return `"$<$<COMPILE_LANGUAGE:CXX>:${text}>"`;
    return /^[\w=,+./-]+$/.test(text) ? text : `"${text}"`;
  }

  private file(path: string): string {
    // A name in capitals could be taken for a keyword.
    return /^[\w+.-][\w+./-]*\.[a-z]+$/.test(path) ? this.folder + path : `"${this.place(path)}"`;
  }

  /** An absolute path, escaped. Some characters cannot be told to make or ninja, so a link with a plain name hides them. */
  private place(path: string): string {
    const inside = `/${tidyPath(this.folder + path)}`.replace(/\/$/, '');
    const original = path.startsWith('/') ? escaped(path) : `\${CMAKE_CURRENT_SOURCE_DIR}${escaped(inside)}`;
    if (PLAIN_NAME.test(path)) return original;
    return getOrAdd(this.links, path, () => {
      const link = `\${CMAKE_CURRENT_BINARY_DIR}/${this.unique(`link_${fileNameOf(path)}`)}`;
      this.lines.push(`file(CREATE_LINK "${original}" "${link}" SYMBOLIC COPY_ON_ERROR)`);
      return link;
    });
  }

  private unique(wanted: string): string {
    const stem = plain(wanted);
    let name = stem;
    for (let count = 2; this.taken.has(name); count++) name = stem.replace(/(\.\w*)?$/, `_${count}$1`);
    this.taken.add(name);
    return name;
  }
}

function isC(name: string): boolean {
  return name.endsWith('.c');
}

function plain(name: string): string {
  return name.replace(/[^\w.+-]|^[.-]|^$/g, '_');
}

function escaped(text: string): string {
  return text
    .replace(/["\\$]/g, '\\$&')
    .replaceAll('\n', '\\n')
    .replaceAll('\r', '\\r');
}

/** For a property, where CMake also reads lists and generator expressions. */
function listItem(text: string): string {
  const replacements: Record<string, string> = { ';': '\\;', '>': '$<ANGLE-R>', '$<': '$<1:$><' };
  return text
    .split(/(;|>|\$<)/)
    .map((piece, index) => (index % 2 === 1 ? replacements[piece] : escaped(piece)))
    .join('');
}
