/** The vendors' own tools, which judge SPIR-V and PTX with no driver and no GPU. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PTXAS = process.env.PTXAS ?? 'ptxas';
const isInstalled = (tool: string) => spawnSync(tool, ['--version']).status === 0;

export const HAS_SPIRV_TOOLS = isInstalled('spirv-val');
export const HAS_PTXAS = isInstalled(PTXAS);

export function spirvTool(name: 'spirv-val' | 'spirv-dis', input: Uint8Array) {
  const { status, stdout, stderr } = spawnSync(name, ['-'], { input, encoding: 'utf8', maxBuffer: Infinity });
  return { status, stdout, stderr };
}

export function assemblePtx(code: Uint8Array) {
  const cwd = mkdtempSync(join(tmpdir(), 'syclpad-ptx-'));
  writeFileSync(join(cwd, 'kernels.ptx'), code);
  const { status, stderr } = spawnSync(PTXAS, ['-O0', '-arch=sm_90', 'kernels.ptx'], { cwd, encoding: 'utf8' });
  rmSync(cwd, { recursive: true });
  return { status, errors: stderr.split('\n').filter((line) => /error|fatal/.test(line)) };
}
