/** The commands that ask about the machine, which is Linux with DPC++. */
import { isAcceptedOption } from '../arguments.ts';
import { type Builtin, byKeyword, type Configuration, NotUnderstood } from './configuration.ts';
import { splitFlags } from './flags.ts';

export const MACHINE_VARIABLES = {
  UNIX: '1',
  LINUX: '1',
  CMAKE_HOST_UNIX: '1',
  CMAKE_SYSTEM_NAME: 'Linux',
  CMAKE_SYSTEM_PROCESSOR: 'x86_64',
  CMAKE_VERSION: '3.28.0',
  CMAKE_C_COMPILER_ID: 'IntelLLVM',
  CMAKE_CXX_COMPILER_ID: 'IntelLLVM',
  CMAKE_CXX_COMPILER_VERSION: '2025.3.0',
  CMAKE_C_COMPILER: 'icx',
  CMAKE_CXX_COMPILER: 'icpx',
  CMAKE_CXX_FLAGS_DEBUG: '-g',
  CMAKE_CXX_FLAGS_RELEASE: '-O3 -DNDEBUG',
  CMAKE_CXX_FLAGS_RELWITHDEBINFO: '-O2 -g -DNDEBUG',
  CMAKE_CXX_FLAGS_MINSIZEREL: '-Os -DNDEBUG',
};

/** What syclpad stands in for. */
export const BUILT_IN_PACKAGE =
  /^(Intel(SYCL|DPCPP)|DPCPP|SYCL|AdaptiveCpp|hipSYCL|OpenSYCL|ComputeCpp|Threads|OpenCL)$/i;

export const PROJECT_COMMANDS: Record<string, Builtin> = {
  project(state, [name = '', ...rest]) {
    const version = byKeyword(rest, ['VERSION', 'LANGUAGES', 'DESCRIPTION']).get('VERSION')?.[0] ?? '';
    if (state.get('CMAKE_PROJECT_NAME') === undefined) state.set('CMAKE_PROJECT_NAME', name);
    state.set('PROJECT_NAME', name);
    for (const prefix of ['PROJECT', name]) {
      state.set(`${prefix}_SOURCE_DIR`, state.directory.path);
      state.set(`${prefix}_BINARY_DIR`, state.get('CMAKE_CURRENT_BINARY_DIR') ?? '');
      state.set(`${prefix}_VERSION`, version);
      for (const [index, part] of ['MAJOR', 'MINOR', 'PATCH'].entries()) {
        state.set(`${prefix}_VERSION_${part}`, version.split('.')[index] ?? '');
      }
    }
  },
  find_package(state, [name = '']) {
    const isFound = BUILT_IN_PACKAGE.test(name);
    state.set(`${name}_FOUND`, Number(isFound));
    if (!isFound) state.remark(`the package ${name} is not available here`);
    else if (/^Intel/i.test(name)) state.set('SYCL_FLAGS', '-fsycl');
  },
  find_program(state, [name = '', ...rest]) {
    const compiler = rest.find((program) => /^(icpx|icx|dpcpp|clang\+\+)$/.test(program));
    if (compiler === undefined) throw new NotUnderstood(`find_program(${name})`);
    state.cache.set(name, compiler);
  },
  check_cxx_compiler_flag(state, [flags = '', name = '']) {
    state.cache.set(name, isAcceptedOption(splitFlags(flags)) ? '1' : '');
  },
  message(state: Configuration, [mode, ...text]) {
    if (mode !== 'FATAL_ERROR' && mode !== 'SEND_ERROR') return;
    state.hasFailed = true;
    state.remark(`CMake would stop here: ${text.join('')}`);
  },
};
