/** The bundled command, run as a user runs it. A cold compiler costs seconds, so few of its tests build anything. */
import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { bundleCommand } from '../../scripts/bundle-command.ts';
import { REPOSITORY } from './programs.ts';

/** Inside the repository, where the optional packages are found. */
const installation = join(REPOSITORY, 'build/cli-test');
const command = join(installation, 'cli/syclpad.js');
let installed: Promise<void> | undefined;

export const PROGRAM = `#include <sycl/sycl.hpp>
#include <fstream>
#include "../include/scale.hpp"
class Scale;
int main(int argc, char **argv) {
  std::string mode = argc > 1 ? argv[1] : "";
  while (mode == "forever") std::cout << "y" << std::endl;
  for (volatile bool spin = mode == "spin"; spin;) {}
  sycl::queue q;
  int *p = sycl::malloc_shared<int>(2, q);
  std::cin >> p[0];
  std::ifstream("in.txt") >> p[1];
  q.parallel_for<Scale>(2, [=](sycl::id<1> i) { p[i] *= scale; }).wait();
  std::cout << mode << ' ' << p[0] << '\\n';
  std::cerr << "to stderr\\n";
  std::ofstream("out.txt") << p[1];
  return 3;
}
`;

export const LITTLE_MEMORY = { variables: { NODE_OPTIONS: '--max-old-space-size=256' } };

async function install() {
  rmSync(installation, { recursive: true, force: true });
  await bundleCommand(join(installation, 'cli'));
  mkdirSync(join(installation, 'site'));
  writeFileSync(join(installation, 'site/index.html'), 'the page');
  symlinkSync(join(REPOSITORY, 'public/toolchain'), join(installation, 'site/toolchain'));
}

/** Gives a test file a folder of its own, which holds `PROGRAM` as src/main.cpp with its header and its input. */
export function useCommand() {
  const folder = mkdtempSync(join(tmpdir(), 'syclpad-cli-'));
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const write = (name: string, content: string | Uint8Array) => writeFileSync(join(folder, name), content);
  const report = () => JSON.parse(read('report.json'));

  const settings = (selector = 'native_cpu:*', variables = {}) => ({
    cwd: folder,
    env: { ...process.env, ONEAPI_DEVICE_SELECTOR: selector, ...variables },
  });

  function syclpad(line: string | string[], { input = '', selector = undefined, variables = {} } = {}) {
    const options = {
      ...settings(selector, variables),
      input,
      encoding: 'utf8' as const,
      timeout: 280_000,
      maxBuffer: 1 << 24,
    };
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [command, ...(Array.isArray(line) ? line : line.split(' '))],
      options,
    );
    return { status, stdout, stderr };
  }

  const start = (line: string) => spawn(process.execPath, [command, ...line.split(' ')], settings());

  beforeAll(async () => {
    await (installed ??= install());
    for (const name of ['src', 'include']) mkdirSync(join(folder, name));
    write('src/main.cpp', PROGRAM);
    write('include/scale.hpp', 'constexpr int scale = SCALE;\n');
    write('in.txt', '5');
  });

  afterAll(() => rmSync(folder, { recursive: true }));

  return { folder, read, write, report, syclpad, start };
}
