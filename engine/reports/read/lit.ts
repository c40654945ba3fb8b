/** lit, LLVM's test runner: the commands in its logs, and the `RUN:` lines of a test. */

const ECHOES = [
  /^\s*(?:# )?RUN: at line \d+: (.*)/,
  /^\s*: 'RUN: at line \d+'; +(.*)/,
  /^\s*# executed command: (.*)/,
  /^(.*) # RUN: at line \d+$/,
  /^\s*(?:\/\/ ?)?RUN: +(?!at line)(.*)/,
];

/** The command in a line of a lit log or test, if it holds one. */
export function litCommand(text: string): string | undefined {
  const command = ECHOES.map((echo) => echo.exec(text)?.[1]).find((found) => found !== undefined);
  return command?.replace(/^not (--crash )?/, '');
}

export interface LitContext {
  /** The test's own file. */
  readonly source: string;
  /** The target of the backend that the report speaks of. */
  readonly triple: string;
}

/** Fills in what lit would. A substitution that is not known becomes nothing, and is added to `unknown`. */
export function substitute(command: string, { source, triple }: LitContext, unknown: Set<string>): string {
  const values = new Map([
    ['s', source],
    ['S', '.'],
    ['p', '.'],
    ['t', `./${source}.tmp`],
    ['T', '.'],
    ['%', '%'],
    ['clangxx', 'clang++'],
    ['clang', 'clang'],
    ['build', `clang++ -fsycl -fsycl-targets=${triple} ${source}`],
    ['sycl_triple', triple],
    ['threads_lib', '-lpthread'],
    ['O0', '-O0'],
    ['CPU_RUN_PLACEHOLDER', 'env SYCL_DEVICE_TYPE=CPU'],
    ['GPU_RUN_PLACEHOLDER', 'env SYCL_DEVICE_TYPE=GPU'],
    // There is no host device or accelerator to run these on, so they are no commands.
    ['HOST_RUN_PLACEHOLDER', '#'],
    ['ACC_RUN_PLACEHOLDER', '#'],
  ]);
  const chosen = command.replace(
    /%if ([^%]{1,100})%\{(.{0,400}?)%\}(?: *%else *%\{(.{0,400}?)%\})?/g,
    (_, condition: string, then: string, otherwise: string | undefined) =>
      holds(condition, triple) ? then : (otherwise ?? ''),
  );
  return chosen.replace(
    /%(?:\{([\w-]+)\}|([sSptT](?![a-z])|%|\w+))/g,
    (typed, braced: string | undefined, bare: string) => {
      const value = values.get(braced ?? bare);
      if (value === undefined && !/^%\{run|RUN_PLACEHOLDER|CHECK_PLACEHOLDER|RUN_ON/.test(typed)) unknown.add(typed);
      return value ?? '';
    },
  );
}

function holds(condition: string, triple: string): boolean {
  const backend = triple.startsWith('nvptx')
    ? /cuda|nvidia/
    : triple.startsWith('amdgcn')
      ? /hip|amd/
      : /spir|opencl|level_zero/;
  const isMet = (feature: string): boolean =>
    (backend.test(feature) || /linux|gpu/.test(feature)) !== feature.includes('!');
  return condition.split('||').some((all) => all.split('&&').every(isMet));
}
