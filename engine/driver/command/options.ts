/** The options that change the build. */
import type { OptimizationLevel } from '../../compile/context.ts';
import { type CodeSplit, type LibraryGroup, type Settings, STANDARD_LIBRARY_GROUPS } from './command.ts';
import { type Draft, option, type Option } from './draft.ts';
import { didYouMean } from './messages.ts';

const SPLITS: readonly CodeSplit[] = ['auto', 'per_source', 'per_kernel', 'off'];
const LEVELS: readonly OptimizationLevel[] = ['0', '1', '2', '3', 's', 'z'];
const LEVEL_ALIASES = new Map<string, OptimizationLevel>([
  ['', '1'],
  ['g', '1'],
  ['4', '3'],
  ['fast', '3'],
]);
/** Warnings of DPC++'s driver, which clang's front end would call unknown. */
const DRIVER_WARNINGS =
  /^-W(no-)?(error=)?(sycl-[\w-]+|linker-warnings|unknown-cuda-version|unused-command-line-argument|expected-file-type)$/;
/** Linker options that would change which code runs, were they dropped. */
const SYMBOL_OPTIONS = /^--?(wrap|defsym|entry|shared|allow-multiple-definition|unresolved-symbols)\b/;

function set(names: string, change: Partial<Settings>): Option {
  return option(names, ({ settings }) => Object.assign(settings, change));
}

/** One that is an error without `-fsycl`. */
function syclOption(names: string, apply: Option['apply']): Option {
  return option(names, (draft, use) => {
    draft.syclFlags.push(use.spelling.replace(/[= ].*/, ''));
    apply(draft, use);
  });
}

/** Passes a flag on to the front end, with its value as a separate argument. */
function frontEnd(flag: string, mark: string): Option {
  return option(flag + mark, ({ settings }, { value }) => settings.frontEndFlags.push(flag, value));
}

function setStandard({ settings, messages }: Draft, { value }: { value: string }): void {
  if (/^(c|gnu)\+\+(98|03|0x|11|1y|14)$/.test(value)) {
    messages.add('warning', `'-std=${value}' is too old for the headers here, so C++17 is used`);
    delete settings.standards['c++'];
  } else if (/^(c|gnu)\+\+(17|1z|20|2a|23|2b|26|2c)$/.test(value)) settings.standards['c++'] = value;
  else if (/^(c|gnu)(89|90|99|11|17|18|23|2x)$/.test(value)) settings.standards.c = value;
  else messages.add('error', `invalid standard '${value}'${didYouMean(value, ['c++17', 'c++20', 'c++23', 'c11'])}`);
}

function addLinkerOptions(draft: Draft, options: readonly string[], spelling: string): void {
  draft.addLinkerInput('option', options[0] ?? '');
  for (const name of options) {
    if (/^--?(no-)?whole-archive$/.test(name)) draft.wholeArchive = !name.includes('no-');
    else if (SYMBOL_OPTIONS.test(name)) draft.messages.add('error', `the linker option '${name}' is not supported`);
    else if (/\.[ao]$/.test(name)) draft.addLinkerInput('file', name);
    else if (/^-l./.test(name)) draft.addLinkerInput('library', name.slice(2));
    else draft.messages.add('note', `'${spelling}' has no effect here: the linker is wasm-ld, with fixed options`);
  }
}

function chooseLibraries(
  { settings, messages }: Draft,
  { value, spelling }: { value: string; spelling: string },
): void {
  const named = value.split(',').flatMap((name): LibraryGroup[] => {
    const groups = STANDARD_LIBRARY_GROUPS.filter((group) => name === group || name === 'all');
    if (groups.length === 0) messages.add('error', `unsupported argument '${name}' in '${spelling}'`);
    return name === 'all' ? [...groups, 'common'] : groups;
  });
  // Each of these flags replaces the last, and without one every group is linked.
  const others = settings.omittedLibraries.filter((group) => group === 'instrumentation' || group === 'vendor');
  settings.omittedLibraries = spelling.startsWith('-fno') ? [...others, ...named] : others;
  messages.add('note', `'${spelling}' changes only the graph here: syclpad's own device library is always linked`);
}

export const OPTIONS: readonly Option[] = [
  option('-c', ({ goals }) => goals.add('object')),
  option('-fsyntax-only', ({ goals }) => goals.add('syntax')),
  option('-o+ --output=*', ({ settings }, { value }) => (settings.output = value)),
  set('-ccc-print-phases', { print: 'phases' }),
  option('-###', ({ settings }) => (settings.print ??= 'jobs')),
  option('-x+', (draft, { value }) => {
    if (value === 'c' || value === 'c++') draft.language = value;
    else if (value === 'none') draft.language = undefined;
    else draft.messages.add('error', `the language '${value}' is not supported: -x takes c, c++ or none`);
  }),

  set('-fsycl', { sycl: true }),
  set('-fno-sycl', { sycl: false }),
  set('--offload-new-driver', { newDriver: true }),
  set('--no-offload-new-driver', { newDriver: false }),
  set('-fsycl-rdc -fgpu-rdc', { relocatableDeviceCode: true }),
  set('-fno-sycl-rdc -fno-gpu-rdc', { relocatableDeviceCode: false }),
  option('-fsycl-device-only --offload-device-only', ({ goals, settings }) => {
    goals.add('device-ir');
    settings.sycl = true;
  }),
  syclOption('-fsycl-link -fsycl-link=image -fsycl-link=early', ({ goals }) => goals.add('device-link')),
  syclOption('-fsycl-targets=* --offload-targets=*', ({ targets }, { value }) => (targets.names = value.split(','))),
  syclOption('-Xsycl-target-backend_ -Xsycl-target-backend=*_', ({ targets }, { value, qualifier }) =>
    targets.backendOptions.push({ target: qualifier || undefined, text: value }),
  ),
  syclOption('-Xs_', ({ targets }, { value }) => targets.backendOptions.push({ target: 'all', text: value })),
  option('--offload-arch=* --cuda-gpu-arch=*', ({ targets }, { value }) =>
    targets.plainArchitectures.push(...value.split(',')),
  ),
  set('-fsycl-device-code-split', { split: 'auto' }),
  option('-fsycl-device-code-split=*', ({ settings, messages }, { value }) => {
    const split = SPLITS.find((name) => name === value);
    if (split) settings.split = split;
    else messages.add('error', `invalid split '${value}': -fsycl-device-code-split takes ${SPLITS.join(', ')}`);
  }),
  syclOption('-fsycl-dump-device-code=* -save-offload-code=*', ({ settings }, { value }) => {
    settings.dumpFolder = value || '.';
  }),
  option('-fno-sycl-instrument-device-code', ({ settings }) => settings.omittedLibraries.push('instrumentation')),
  option('-fsycl-device-lib=* -fno-sycl-device-lib=*', chooseLibraries),
  option('-fsycl-embed-ir', ({ settings, messages }) => {
    settings.embedsIr = true;
    messages.add('note', "'-fsycl-embed-ir' changes only the graph here: every image keeps its kernel IR");
  }),
  option('-nogpulib -nocudalib --no-offloadlib', ({ settings }) => settings.omittedLibraries.push('vendor')),

  option('-O*', ({ settings, messages }, { value, spelling }) => {
    const level = LEVELS.find((name) => name === value) ?? LEVEL_ALIASES.get(value);
    if (level) settings.level = level;
    else messages.add('error', `invalid optimisation level '${spelling}'`);
    if (value === 'fast')
      messages.add('note', "'-Ofast' means -O3 here: floating-point arithmetic is never rearranged");
  }),
  option('-std=* --std=* --std_', setStandard),
  ...['-D', '-U', '-I', '-isystem', '-iquote', '-idirafter'].map((flag) => frontEnd(flag, '+')),
  ...['-include', '-imacros'].map((flag) => frontEnd(flag, '_')),
  option('-ferror-limit=* -fmax-errors=*', ({ settings }, { value }) =>
    settings.frontEndFlags.push('-ferror-limit', value),
  ),
  option('-ffp-contract=off -ffp-model=strict -fp-model=strict', ({ settings }) =>
    settings.frontEndFlags.push('-ffp-contract=off'),
  ),
  option('-ffp-contract=on -ffp-contract=fast*', ({ settings }) => settings.frontEndFlags.push('-ffp-contract=on')),
  option('-fno-strict-aliasing', ({ settings }) => settings.frontEndFlags.push('-relaxed-aliasing')),
  option(
    `-W* -w -pedantic -pedantic-errors -ftemplate-depth=* -ftemplate-backtrace-limit=* -fconstexpr-depth=*
     -fconstexpr-steps=*`,
    ({ settings }, { spelling }) => {
      if (/^-(w|W(no-)?sycl-target)$/.test(spelling)) settings.warnsOfTargets = spelling === '-Wsycl-target';
      if (!DRIVER_WARNINGS.test(spelling)) settings.frontEndFlags.push(spelling);
    },
  ),

  option('-l+', (draft, { value }) => draft.addLinkerInput('library', value)),
  option('-L+', ({ settings }, { value }) => settings.libraryFolders.push(value)),
  option('-Wl,*', (draft, { value, spelling }) => addLinkerOptions(draft, value.split(','), spelling)),
  option('-Xlinker_', (draft, { value, spelling }) => addLinkerOptions(draft, [value], spelling)),
];
