import { ROOT, SYCL_INCLUDE } from './layout.ts';

export const DEFAULT_STANDARD = 'c++17';

export type Language = 'c' | 'c++';

const features = (...names: string[]): string[] => names.flatMap((name) => ['-target-feature', `+${name}`]);

/** Without `atomics`, atomic operations silently become plain loads and stores. */
export const CC1 = [
  'clang',
  '-cc1',
  '-triple',
  'wasm32-unknown-wasip1',
  '-fno-temp-file',
  '-disable-free',
  '-disable-llvm-verifier',
  '-target-cpu',
  'generic',
  ...features('atomics', 'bulk-memory'),
];

export const SIMD = features('simd128');
export const VECTORIZE = ['-vectorize-loops', '-vectorize-slp'];
export const EXCEPTIONS = [...features('exception-handling'), '-exception-model=wasm', '-mllvm', '-wasm-enable-eh'];

/** What makes DPC++'s programs compile here. A precompiled header is refused unless these match. */
export function languageFlags(language: Language, standard: string | undefined): string[] {
  const include = (...folders: string[]): string[] => folders.flatMap((folder) => ['-internal-isystem', folder]);
  const common = [
    ...CC1,
    ...SIMD,
    ...['-O2', '-fgnuc-version=4.2.1', '-fvisibility=hidden', '-mconstructor-aliases', '-discard-value-names'],
    ...['-nostdsysteminc', '-nobuiltininc', '-fno-pch-timestamp'],
    ...[
      '-D_WASI_EMULATED_SIGNAL',
      '-D_WASI_EMULATED_PROCESS_CLOCKS',
      '-D_WASI_EMULATED_GETPID',
      '-D_WASI_EMULATED_MMAN',
    ],
    // Linux's further clocks, which benchmarks read. WASI's `clock()` gives the time that has passed too.
    ...['MONOTONIC_RAW', 'BOOTTIME', 'PROCESS_CPUTIME_ID', 'THREAD_CPUTIME_ID'].map(
      (name) => `-DCLOCK_${name}=CLOCK_MONOTONIC`,
    ),
    // libc was built without threads, so its `errno` is an ordinary variable. Programs have one thread.
    '-D_Thread_local=',
  ];
  const cHeaders = include(`${ROOT}/include`, `${ROOT}/include/wasm32-wasip1`);
  if (language === 'c') return [...common, ...(standard ? [`-std=${standard}`] : []), ...cHeaders];
  return [
    ...common,
    ...EXCEPTIONS,
    `-std=${standard ?? DEFAULT_STANDARD}`,
    ...['-fcxx-exceptions', '-fexceptions', '-fdeprecated-macro', '-fsycl-is-host', '-sycl-std=2020'],
    // size_t is narrower here, so `range<1>{n}` narrows where it did not under DPC++.
    '-Wno-c++11-narrowing',
    '-DSYCL_EXTERNAL=__attribute__((annotate("sycl.external")))',
    ...include(SYCL_INCLUDE, `${ROOT}/include/c++/v1`),
    ...cHeaders,
  ];
}

/** Loops with a constant count still unroll whole, which frees small arrays from memory. A GPU's driver does the rest. */
export const OPTIMIZE_FOR_DEVICES = ['-mllvm', '-unroll-runtime=false', '-mllvm', '-unroll-allow-partial=false'];

/** For wasm-ld. libc was built for one thread and says so: only the program's own thread calls it. */
export const SHARED_MEMORY = ['--import-memory', '--shared-memory', '--max-memory=4294967296', '--no-check-features'];
