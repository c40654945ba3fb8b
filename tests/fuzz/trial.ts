/** Builds generated kernels, and collects what their program says of each. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatDiagnostic } from '../../engine/diagnostic.ts';
import { build } from '../support/programs.ts';
import { generateKernel } from './generator/kernel.ts';
import type { Variant } from './generator/print.ts';

const INCLUDE = join(import.meta.dirname, 'include');
const HEADERS = Object.fromEntries(readdirSync(INCLUDE).map((name) => [name, readFileSync(join(INCLUDE, name))]));

const EVERY_TARGET = ['spir64', 'nvidia_gpu_sm_50'];

export function kernelsFrom(firstSeed: number, count: number): Variant[] {
  return Array.from({ length: count }, (_, index) => ({
    name: String(firstSeed + index),
    kernel: generateKernel(firstSeed + index),
  }));
}

/** The host's copy is not optimised, so that it cannot share a fault of the optimiser's with the kernel. */
export function buildProgram(source: string, targets = EVERY_TARGET) {
  return build({ 'kernels.cpp': source, ...HEADERS }, ['-O0', '-w', `-fsycl-targets=${targets.join(',')}`]);
}

/** For each kernel, `ok` or what went wrong. Those that the program did not reach get the reason why it ended. */
export function verdictsOf(variants: readonly Variant[], { stdout, stderr, diagnostics, ending }): string[] {
  const ended = `stops the program (${ending}): ${stderr}${diagnostics.map(formatDiagnostic).join('')}`;
  return variants.map(({ name }) => new RegExp(`^${name} ((?:ok|differs|throws).*)`, 'm').exec(stdout)?.[1] ?? ended);
}
