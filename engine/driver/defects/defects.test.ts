/** The defects and faults that the driver meets whatever the program, so no compiler is needed to see them. */
import { describe, expect, it } from 'vitest';
import { fatObject } from '../../../tests/support/formats.ts';
import { DEFAULT_TOOLCHAIN, RELEASE_NAMES, type ToolchainChoice } from '../../releases.ts';
import { memoryFiles } from '../../toolchain/files.ts';
import { describeGraph } from '../execute/describe.ts';
import { prepareBuild } from '../prepare.ts';
import { splitCommandLine } from '../split-command.ts';

const files = memoryFiles(Object.entries({ 'a.cpp': '', 'b.cpp': '', 'a.o': fatObject('nvptx64-nvidia-cuda-sm_50') }));

function prepare(flags: string, choice: Partial<ToolchainChoice>) {
  const toolchain = { ...DEFAULT_TOOLCHAIN, ...choice };
  const { plan, diagnostics } = prepareBuild(splitCommandLine(`-fsycl ${flags}`), files, { toolchain, check: false });
  const graph = describeGraph(plan);
  return {
    graph,
    listing: plan.listing,
    error: plan.obstacle?.diagnostic.message,
    errorNotes: plan.obstacle?.diagnostic.notes.map(({ message }) => message).join('\n'),
    failingKind: plan.obstacle?.action.kind,
    said: diagnostics.map(({ message }) => message),
    bindings: [...new Set(graph.flatMap(({ bindings }) => bindings))],
    mismatches: graph.flatMap(({ id, mismatch }) => (mismatch ? `${id}: ${mismatch}` : [])),
  };
}

describe('toolchain-front', () => {
  const OLD = { release: 'dpcpp-2021.09' } as const;
  const NO_LIBDEVICE = /^cannot find libdevice for \. Provide/;

  it.each([
    ['nvptx64,spir64_x86_64 a.cpp', NO_LIBDEVICE],
    ['nvidia_gpu_sm_80,spir64,native_cpu -c a.cpp b.cpp', NO_LIBDEVICE],
    ['nvptx64,spir64 -### a.cpp', NO_LIBDEVICE],
    ['nvptx64,amd_gpu_gfx908 a.cpp', /^cannot find libdevice for gfx908\./],
    ['amd_gpu_gfx908,spir64 a.cpp', /^cannot find ROCm device library for \./],
  ])('stops %s, in any release that has it', (flags, error) => {
    for (const choice of [OLD, { defects: ['toolchain-front'] }]) {
      expect(prepare(`-fsycl-targets=${flags}`, choice)).toMatchObject({
        error: expect.stringMatching(error),
        errorNotes: expect.stringContaining('--fix toolchain-front'),
        failingKind: 'offload',
      });
    }
    expect(prepare(`-fsycl-targets=${flags}`, { ...OLD, fixes: ['toolchain-front'] })).toMatchObject({
      error: undefined,
      mismatches: [],
    });
  });

  it.each([
    'spir64_x86_64,nvptx64 a.cpp',
    'nvptx64 a.cpp',
    'nvidia_gpu_sm_70,nvidia_gpu_sm_80 a.cpp',
    'nvptx64,spir64 a.o',
    'nvptx64,spir64 -fsycl-device-only a.cpp',
    'nvptx64,spir64 -fsycl-link a.cpp',
    'nvptx64,spir64 -nocudalib a.cpp',
    'nvptx64,spir64 -ccc-print-phases a.cpp',
  ])('lets %s through', (flags) => {
    expect(prepare(`-fsycl-targets=${flags}`, OLD).error).toBeUndefined();
  });

  it('is flagged in both orders, though one is harmless', () => {
    expect(prepare('-fsycl-targets=spir64,nvptx64 a.cpp', OLD).mismatches).toEqual([
      '6: spir64 is paired with sm_50, which is an NVIDIA architecture',
    ]);
    expect(prepare('-fsycl-targets=nvptx64,spir64 a.cpp', OLD).mismatches).toEqual([
      '6: nvptx64 has no architecture here, though it has sm_50 elsewhere in the graph',
    ]);
  });
});

it('gives the older releases one shape, but for the pairing and the libraries of NVPTX', () => {
  const lines = (release) =>
    prepare('-ccc-print-phases -fsycl-targets=spir64,nvptx64 a.cpp', { release }).listing.split('\n');
  const [broken, fixed] = [lines('dpcpp-2021.09'), lines('dpcpp-2021.10')];
  expect(fixed.filter((line, index) => line !== broken[index])).toEqual([
    expect.stringMatching(/ 6: offload, .* "device-sycl \(nvptx64-nvidia-cuda:sm_50\)" \{5\}/),
  ]);
  expect(lines('dpcpp-2020.02')).toEqual(fixed);
  expect(prepare('-### a.cpp', { release: 'dpcpp-2020.02' }).said).toEqual([expect.stringContaining('No recording')]);

  const libraryLanes = (release) =>
    new Set(
      prepare('-fsycl-targets=spir64,nvptx64 a.cpp', { release })
        .graph.filter(({ kind }) => kind === 'clang-offload-unbundler')
        .map(({ lane }) => lane),
    );
  expect(libraryLanes('dpcpp-2021.10')).toEqual(new Set(['spir64-unknown-unknown']));
  expect(libraryLanes('dpcpp-2022.09')).toEqual(new Set(['spir64-unknown-unknown', 'nvptx64-nvidia-cuda:sm_50']));
});

describe('archs-by-position', () => {
  const [NVIDIA, AMD] = ['nvptx64 --offload-arch=sm_86', 'amdgcn --offload-arch=gfx908'].map(
    (option) => `-Xsycl-target-backend=${option}`,
  );
  const build = (options: string, defects = ['archs-by-position']) =>
    prepare(`-c a.cpp -fsycl-targets=nvptx64,spir64,amdgcn ${options}`, { defects });

  it('swaps architectures that are given in the opposite order', () => {
    expect(build(`${AMD} ${NVIDIA}`)).toMatchObject({
      bindings: ['nvptx64-nvidia-cuda:gfx908', 'spir64-unknown-unknown', 'amdgcn-amd-amdhsa:sm_86'],
      error: expect.stringContaining('cannot find libdevice for gfx908.'),
      errorNotes: expect.stringContaining('--fix archs-by-position'),
    });
    expect(build(`${AMD} ${NVIDIA} -nogpulib`).error).toBe("unknown target CPU 'gfx908'");
  });

  it('leaves other commands alone', () => {
    expect(build(`${NVIDIA} ${AMD}`)).toMatchObject({ error: undefined, mismatches: [] });
    expect(build(`${AMD} ${NVIDIA}`, [])).toMatchObject({ error: undefined, mismatches: [] });
  });
});

describe('default-arch-leaks', () => {
  const build = (targets: string, defects = ['default-arch-leaks']) =>
    prepare(`a.cpp -fsycl-targets=${targets}`, { defects });

  it("gives NVPTX's default to a later Intel GPU", () => {
    expect(build('nvptx64,spir64_gen')).toMatchObject({
      bindings: expect.arrayContaining(['spir64_gen-unknown-unknown:sm_50', 'nvptx64-nvidia-cuda:sm_50']),
      failingKind: 'backend-compiler',
      errorNotes: expect.stringContaining('--fix default-arch-leaks'),
    });
    expect(build('nvptx64,spir64_gen', []).error).toBeUndefined();
  });

  it.each(['spir64_gen,nvptx64', 'nvptx64,spir64', 'nvptx64,intel_gpu_pvc', 'nvidia_gpu_sm_80,spir64_gen'])(
    'spares %s',
    (targets) => expect(build(targets)).toMatchObject({ error: undefined, mismatches: [] }),
  );
});

describe('the temporary folder', () => {
  const LEFTOVERS = { release: 'dpcpp-2022.09', faults: ['tmp-foreign-leftovers'] } as const;
  const DENIED = /^clang-offload-bundler: error: '(\/tmp\/(libsycl-[\w-]+)-[\da-f]{6}\.cubin)': Permission denied$/;

  it('denies an unreserved name that another user has, and gives a reserved one another', () => {
    const { error, errorNotes } = prepare('-fsycl-targets=nvptx64 a.cpp', LEFTOVERS);
    const [, path] = DENIED.exec(error);
    expect(errorNotes).toContain('hypothesis');
    const fixed = prepare('-fsycl-targets=nvptx64 a.cpp', { ...LEFTOVERS, fixes: ['unreserved-cubin-name'] });
    expect(fixed).toMatchObject({ error: undefined, said: [expect.stringContaining(`found ${path} taken`)] });
    expect(fixed.graph.filter(({ command }) => command?.includes(path))).toEqual([]);
  });

  it('hits different libraries for different commands', () => {
    const errors = [1, 2, 3, 4, 5].map((n) => prepare(`-fsycl-targets=nvptx64 a.cpp -o app${n}`, LEFTOVERS).error);
    expect(new Set(errors.map((error) => DENIED.exec(error)[2])).size).toBeGreaterThan(1);
  });

  it('needs the defect, the fault and an NVPTX link together', () => {
    expect(prepare('-fsycl-targets=nvptx64 a.cpp', { ...LEFTOVERS, faults: [] }).error).toBeUndefined();
    expect(prepare('-fsycl-targets=nvptx64 -c a.cpp', LEFTOVERS).error).toBeUndefined();
    expect(prepare('-fsycl-targets=spir64,amd_gpu_gfx908 a.cpp', LEFTOVERS).error).toBeUndefined();
    const today = { ...LEFTOVERS, release: 'dpcpp-2025.3' };
    expect(prepare('-fsycl-targets=nvptx64 a.cpp', today).error).toBeUndefined();
    expect(prepare('-fsycl-targets=nvptx64 a.cpp', { ...today, defects: ['unreserved-cubin-name'] }).error).toMatch(
      /\.cubin': Permission denied$/,
    );
  });

  it.each(RELEASE_NAMES)('stops %s at its first temporary file when it is full', (release) => {
    const errorOf = (flags: string) => prepare(flags, { release, faults: ['tmp-full'] }).error;
    expect(errorOf('a.cpp')).toContain('IO failure on output stream: No space left on device');
    expect(
      ['-fno-sycl -c a.cpp', '-fno-sycl a.o', '-fsycl-device-only a.cpp'].flatMap((flags) => errorOf(flags) ?? []),
    ).toEqual([]);
  });
});

it('warns falsely of a target with target-warning-arch', () => {
  const link = '-fsycl-targets=nvptx64 a.o';
  expect(prepare(link, { release: 'dpcpp-2022.09' }).said).toEqual([
    "linked binaries do not contain expected 'nvptx64-nvidia-cuda' target; found targets: 'nvptx64-nvidia-cuda-sm_50' [-Wsycl-target]",
  ]);
  expect(prepare(link, { release: 'dpcpp-2022.09', fixes: ['target-warning-arch'] }).said).toEqual([]);
  expect(prepare(`${link} -Wno-sycl-target`, { release: 'dpcpp-2022.09' }).said).toEqual([]);
});
