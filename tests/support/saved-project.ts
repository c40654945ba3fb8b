import { createProject } from '../../engine/project/project.ts';

/** What the zip and the saved project in tests/cases/released/0.1.0 hold. It may never change. */
export const SAVED_PROJECT = createProject({
  files: [
    {
      name: 'main.cpp',
      text: '#include <cstdio>\n#include "the answer.hpp"\nint main() { std::printf("%d\\n", ANSWER); }\n',
    },
    { name: 'include/the answer.hpp', text: '// Café\n#define ANSWER (SIX * 7)\n' },
  ],
  dataFiles: [{ name: 'data/dots.bin', bytes: Uint8Array.of(0, 255, 13, 10) }],
  command: 'icpx -fsycl -Iinclude -DSIX=6 main.cpp -o answer\nSYCL_BE=PI_CUDA ./answer',
  programArguments: 'one "two three"',
  input: 'in\n',
  toolchain: { release: 'dpcpp-2020.02', fixes: ['first-image'], defects: ['first-sm'], faults: ['tmp-full'] },
  machine: '[cuda:gpu][cuda:0] NVIDIA CUDA BACKEND, NVIDIA A100-PCIE-40GB 8.0 [CUDA 12.4]\n',
  notes: '# The answer\n',
  expectedOutput: '42\n',
});
