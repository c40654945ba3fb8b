/** A project's commands as the targets of a native build. */
import { Messages } from '../driver/command/messages.ts';
import { isBuild, parseScript } from '../driver/script/parse-script.ts';
import { Workspace } from '../driver/script/workspace.ts';
import type { Project } from '../project/project.ts';
import { isHeaderName, isSourceName, stemOf } from '../source/file-kinds.ts';
import { fileNameOf, memoryFiles, tidyPath } from '../toolchain/files.ts';
import { type CompilerArgument, driverWords, isBookkeeping, readArguments, valueOf } from './arguments.ts';
import { namesOf } from './contents.ts';
import { OFFLOAD_FLAG } from './recipe.ts';

export interface NativeTarget {
  readonly type: 'executable' | 'object' | 'archive';
  /** The file that the command writes. */
  readonly output: string;
  readonly sources: readonly string[];
  readonly compileFlags: readonly CompilerArgument[];
  readonly linkFlags: readonly CompilerArgument[];
  /** Objects and archives: earlier targets, or files of the project. */
  readonly inputs: readonly (NativeTarget | string)[];
}

/** Flags that CMake supplies, that stop short of a build, or that speak of syclpad's own host. */
const LEFT_OUT =
  /^(-c|-o.*|--output=.*|-x(c|c\+\+)?|-###|-ccc-print-phases|-m32|-stdlib=libc\+\+|-fsycl-link.*|-std=(c|gnu)\+\+(98|03|0x|11|1y|14))$/;
const FOR_LINKER = /^(-[lL]|-Wl,|-Xlinker|-fuse-ld|-static|-fsycl-dump-device-code)/;
const FOR_FRONT_END = /^(-[DUI]|-i[a-z]|--?std|-W(?!l,)|-pedantic)/;

export function nativeTargets(project: Project): NativeTarget[] {
  const workspace = new Workspace(memoryFiles(namesOf(project).map((name) => [name, ''])));
  const messages = new Messages('command-line');
  const targets = new Map<string, NativeTarget | undefined>();
  const add = (output: string, target?: Omit<NativeTarget, 'output'>): void => {
    workspace.write(output, new Uint8Array());
    targets.set(tidyPath(output), target && { ...target, output });
  };
  const inputsOf = (names: readonly string[]): NativeTarget['inputs'] =>
    names.map(tidyPath).flatMap((name) => (targets.has(name) ? (targets.get(name) ?? []) : name));
  let deviceLinkFlags: CompilerArgument[] = [];

  for (const command of parseScript(project.command).commands) {
    if (command.kind === 'archive') {
      const [output = '', ...members] = command.words.filter((word) => /\.(a|lib|o|obj)$/.test(word));
      const earlier = targets.get(tidyPath(output))?.inputs ?? [];
      const inputs = [...earlier, ...inputsOf(workspace.locateInputs(members, messages))];
      add(output, { type: 'archive', sources: [], compileFlags: [], linkFlags: [], inputs });
    }
    if (!isBuild(command)) continue;
    const args = readArguments(workspace.locateInputs(driverWords(command), messages));
    const has = (pattern: RegExp): boolean => args.some(({ words }) => pattern.test(words[0]));
    const output = args.flatMap((argument) => valueOf(argument, '-o', '--output=') ?? []).at(-1);
    const files = args.flatMap(({ isOption, words }) => (isOption || isHeaderName(words[0]) ? [] : words));
    const sources = files.filter((name) => isSourceName(name) || (has(/^-x/) && !/\.[ao]$/.test(name)));
    const flags = args
      .filter((flag) => flag.isOption && !LEFT_OUT.test(flag.words[0]) && !isBookkeeping(flag))
      .flatMap(forDpcpp);
    const compileFlags = flags.filter(({ words }) => !FOR_LINKER.test(words[0]));

    if (has(/^-fsycl-link/)) {
      // CMake's link does this work too.
      deviceLinkFlags = flags.filter(({ words }) => words[0] === '-fsycl' || OFFLOAD_FLAG.test(words[0]));
      add(output ?? 'a.out');
    } else if (has(/^-(c|fsyntax-only|fsycl-device-only)$/)) {
      for (const source of sources) {
        const object = { type: 'object', sources: [source], compileFlags, linkFlags: [], inputs: [] } as const;
        add(output ?? fileNameOf(source).replace(/(\.[^.]*)?$/, '.o'), object);
      }
    } else {
      const folders = flags.flatMap((flag) => valueOf(flag, '-L') ?? []);
      const archiveOf = (flag: CompilerArgument): string | undefined =>
        folders
          .map((folder) => tidyPath(`${folder}/lib${valueOf(flag, '-l') ?? '/'}.a`))
          .find((name) => targets.has(name));
      const linked = args.flatMap((flag) => (flag.isOption ? (archiveOf(flag) ?? []) : flag.words));
      const ownFlags = flags.filter((flag) => !FOR_FRONT_END.test(flag.words[0]) && archiveOf(flag) === undefined);
      add(output ?? 'a.out', {
        type: 'executable',
        sources,
        compileFlags,
        linkFlags: has(/^-fsycl$/) ? ownFlags : [...deviceLinkFlags, ...ownFlags],
        inputs: inputsOf(linked.filter((name) => !sources.includes(name) && !isHeaderName(name))),
      });
    }
  }
  return [...targets.values()].filter((target) => target !== undefined);
}

export function stemOfTarget({ type, output }: NativeTarget): string {
  return type === 'executable' ? 'program' : `${stemOf(output).replace(/^lib/, '')}_${type}`;
}

/** Today's DPC++ knows neither the old spellings of triples nor syclpad's `wgsl`. */
function forDpcpp(flag: CompilerArgument): CompilerArgument[] {
  // No tool takes such a value, and CMake would hand it to the shell unquoted, however it is written.
  if (flag.words.some((word) => /^\d?[&|<>]+\d?$/.test(word))) return [];
  const [, option, list = ''] = /^(-fsycl-targets=|-Xsycl-target-backend=)(.*)$/.exec(flag.words[0]) ?? [];
  if (option === undefined) return [flag];
  const triples = list
    .split(',')
    .filter((name) => !name.startsWith('wgsl'))
    .map((name) => name.replace(/^nvptx64.*/, 'nvptx64-nvidia-cuda').replace(/^(spir\w*)-.*/, '$1'));
  return triples.length > 0 ? [{ ...flag, words: [option + triples.join(','), ...flag.words.slice(1)] }] : [];
}
