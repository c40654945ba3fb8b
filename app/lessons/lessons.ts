/** The gallery. A lesson's notes are `content/NAME.md`, whose heading is its title, and its program is `NAME.cpp`. */
import { present } from '../../engine/expect.ts';
import { STOCK_MACHINES } from '../../engine/lab/machines.ts';
import { createProject, type Project } from '../../engine/project/project.ts';
import { DEFAULT_TOOLCHAIN, type Release, type ToolchainChoice } from '../../engine/releases.ts';
import { PLAIN_COMMAND } from './first-project.ts';

export interface Lesson {
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  readonly project: Project;
}

export interface Chapter {
  readonly title: string;
  readonly lessons: readonly Lesson[];
}

const CONTENT = import.meta.glob<string>('./content/*.{cpp,md}', { query: '?raw', import: 'default', eager: true });

function lesson(name: string, summary: string, parts: Partial<Project> = {}, program = name): Lesson {
  const read = (file: string): string => present(CONTENT[`./content/${file}`], file);
  const notes = read(`${name}.md`);
  const files = [{ name: 'main.cpp', text: read(`${program}.cpp`) }];
  const title = present(/^# (.*)/.exec(notes)?.[1], `the title of ${name}`);
  return { name, title, summary, project: createProject({ files, command: PLAIN_COMMAND, notes, ...parts }) };
}

/** For a lesson on the toolchain, where any program will do. */
function toolchainLesson(name: string, summary: string, parts: Partial<Project>): Lesson {
  return lesson(name, summary, { machine: STOCK_MACHINES['cpu-and-cuda'].listing, ...parts }, 'two-kernels');
}

function release(name: Release, changes: Partial<ToolchainChoice> = {}): ToolchainChoice {
  return { ...DEFAULT_TOOLCHAIN, release: name, ...changes };
}

const compileThenLink = (compiler: string): string => `${compiler} -c main.cpp\n${compiler} main.o`;

export const CHAPTERS: readonly Chapter[] = [
  {
    title: 'First steps',
    lessons: [
      lesson('first-kernel', 'A queue, shared memory and parallel_for'),
      lesson('devices', 'List them all, and use each'),
      lesson('buffers-and-usm', 'Two ways to get data to a device'),
      lesson('dependencies', 'Events, and a diamond of kernels'),
      lesson('mandelbrot', 'Ranges and accessors in two dimensions'),
      lesson('picture', 'Ripples on a pond, written to a file'),
    ],
  },
  {
    title: 'Working together',
    lessons: [
      lesson('work-groups', 'A tree sum with nd_range and barriers'),
      lesson('reduction', 'Pi from many thin strips', { programArguments: '10000' }),
      lesson('sub-groups', 'Values passed from lane to lane'),
      lesson('atomics', 'A histogram of dice throws'),
    ],
  },
  {
    title: 'Your turn',
    lessons: [
      lesson('race', 'The right answer from a wrong program'),
      lesson('too-early', 'Who owns the data while a buffer lives', { expectedOutput: '-40\n32\n98.6\n212\n' }),
      lesson('smoothing', 'Write a stencil, and mind its ends', { expectedOutput: '3 5 8 7 11 10 14 18\n' }),
    ],
  },
  {
    title: 'Inside the toolchain',
    lessons: [
      toolchainLesson('fat-binary', 'Compile, bundle, link and wrap', {
        command: compileThenLink('icpx -fsycl -fsycl-targets=spir64,nvptx64-nvidia-cuda'),
        machine: '',
      }),
      toolchainLesson('image-choice', 'Scores for devices, and the best SM', {
        command: 'icpx -fsycl -fsycl-targets=nvidia_gpu_sm_90,nvidia_gpu_sm_50,nvidia_gpu_sm_75,spir64 main.cpp',
      }),
    ],
  },
  {
    title: 'Five DPC++ incidents',
    lessons: [
      toolchainLesson('incident-target-order', 'cannot find libdevice for .', {
        command: 'clang++ -fsycl -fsycl-targets=nvptx64-nvidia-cuda,spir64_x86_64 main.cpp',
        toolchain: release('dpcpp-2021.09'),
      }),
      toolchainLesson('incident-wrong-image', 'Online compilation is not supported', {
        command: 'clang++ -fsycl -fsycl-targets=spir64,nvptx64-nvidia-cuda main.cpp\nSYCL_BE=PI_CUDA ./a.out',
        toolchain: release('dpcpp-2020.02', { fixes: ['selector-ignores-backend'] }),
      }),
      toolchainLesson('incident-cuda-through-opencl', 'source file is not valid UTF-8', {
        command: 'clang++ -fsycl -fsycl-targets=nvptx64-nvidia-cuda main.cpp\nSYCL_BE=PI_CUDA ./a.out',
        toolchain: release('dpcpp-2020.02'),
        machine: STOCK_MACHINES['nvidia-opencl-and-cuda'].listing,
      }),
      lesson('incident-memmove', 'llvm.memmove of non-constant length', {
        command: compileThenLink('clang++ -fsycl'),
        toolchain: release('dpcpp-2020.02'),
      }),
      toolchainLesson('incident-temporary-file', 'A failure that comes and goes', {
        command: compileThenLink('clang++ -fsycl -fsycl-targets=nvptx64-nvidia-cuda'),
        toolchain: release('dpcpp-2022.09', { faults: ['tmp-foreign-leftovers'] }),
      }),
    ],
  },
];
