import { compileCheckedKernels } from '../../compile/check/checked-kernels.ts';
import type { CompileContext } from '../../compile/context.ts';
import { compileKernelsToWasm } from '../../compile/kernel-wasm.ts';
import type { LinkedDeviceCode } from '../../compile/link-device.ts';
import { optimizeKernels } from '../../compile/optimize-kernels.ts';
import { portableIr } from '../../compile/portable-ir.ts';
import type { KernelInfo, KernelProgram } from '../../ir/kernel.ts';
import { hashOf } from '../../toolchain/hash.ts';
import type { CodeSplit } from '../command/command.ts';
import type { Job } from './session.ts';

/** A parsed module takes several times the memory of its text. */
const BYTES_PER_IR_CHARACTER = 4;

/** The optimised kernels that go into one image, and the cached things made from them. */
export class DeviceModule {
  constructor(
    private readonly job: Job,
    private readonly key: string,
    readonly program: KernelProgram,
    private readonly linked: LinkedDeviceCode,
  ) {}

  get kernels(): readonly KernelInfo[] {
    return this.program.kernels;
  }

  /** `name` must tell this product from every other of the same module. */
  derive<T extends string | Uint8Array>(name: string, run: (context: CompileContext) => Promise<T> | T): Promise<T> {
    return this.job.run({ key: [name, this.key], run, size: ({ length }) => length });
  }

  wasm(): Promise<Uint8Array> {
    const keys = this.kernels.map(({ key }) => key);
    if (this.job.session.build.check && keys.length > 0)
      return this.derive('checked wasm', (context) => compileCheckedKernels(context, this.linked, keys));
    return this.derive('wasm', (context) => compileKernelsToWasm(context, this.program));
  }

  kernelIr(): Promise<string> {
    return this.derive('kernel IR', (context) => portableIr(context, this.program));
  }
}

/** Splits linked code as the command asks, and optimises each part. */
export function splitModules(job: Job, linked: LinkedDeviceCode): Promise<DeviceModule[]> {
  const groups = groupKernels(linked.kernels, job.session.build.split);
  return Promise.all(
    groups.map(async (keys) => {
      const key = await hashOf(linked.ir, ...keys);
      const program = await job.run({
        key: ['optimize', key],
        run: (context) => optimizeKernels(context, linked, keys),
        size: () => (BYTES_PER_IR_CHARACTER * linked.ir.length) / groups.length,
      });
      return new DeviceModule(job, key, program, linked);
    }),
  );
}

/** `auto` is `per_source`, as it is in DPC++ for code that makes no call through a pointer. */
function groupKernels(kernels: LinkedDeviceCode['kernels'], split: CodeSplit = 'auto'): string[][] {
  const groups = new Map<string, string[]>();
  for (const { key, file } of kernels) {
    const group = { per_kernel: key, per_source: file, auto: file, off: '' }[split];
    groups.set(group, [...(groups.get(group) ?? []), key]);
  }
  return [...groups.values()];
}
