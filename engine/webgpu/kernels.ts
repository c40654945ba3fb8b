import type { Shader, ShaderVariant } from '../codegen/wgsl/abi.ts';
import { generateShader, layoutWords, prepareKernel, type PreparedKernel } from '../codegen/wgsl/index.ts';
import { present } from '../expect.ts';
import type { DeviceImage } from '../formats/image.ts';
import type { Module } from '../ir/ir.ts';
import { parseModule } from '../ir/parse.ts';
import { SOFT_FMA } from '../ir/passes/soften-fma.ts';
import type { GeneratedCode, KernelLaunch } from '../runtime/device.ts';
import type { Connection } from './connection.ts';
import type { Pipeline } from './pipelines.ts';

export interface CompiledKernel extends Pipeline {
  readonly shader: Shader;
  readonly fixedArguments: ShaderVariant['fixedArguments'];
}

interface LoadedImage {
  readonly image: DeviceImage;
  module?: Module;
  readonly prepared: Map<string, PreparedKernel>;
}

/** A run's images. Nothing is parsed or generated until a launch needs it. */
export class Kernels {
  /** The time that all its compiling has taken. */
  compileMs = 0;
  private readonly images = new Map<number, LoadedImage>();
  private readonly compiled = new Map<string, CompiledKernel>();
  private readonly generated: GeneratedCode[] = [];

  constructor(private readonly connection: Connection) {}

  load(index: number, image: DeviceImage): void {
    this.images.set(index, { image, prepared: new Map() });
  }

  async compile(launch: KernelLaunch, shape: Omit<ShaderVariant, 'fixedArguments'>): Promise<CompiledKernel> {
    const key = [launch.image, launch.kernel.symbol, shape.groupSize, shape.localAccessorBytes, shape.banks].join();
    const view = new DataView(launch.arguments.buffer, launch.arguments.byteOffset);
    const valueOf = (word: number): number => view.getUint32(4 * word, true);
    const known = this.compiled.get(key);
    const unchanged = known && [...known.fixedArguments].filter(([word, value]) => valueOf(word) === value);
    if (known && unchanged?.length === known.fixedArguments.size) return known;

    const started = performance.now();
    // An argument that has changed once is never fixed again, which bounds the number of shaders.
    const prepared = await this.prepare(launch);
    const fixedArguments = new Map(unchanged ?? layoutWords(prepared).map((word) => [word, valueOf(word)]));
    const shader = generateShader(prepared, { ...shape, fixedArguments });
    this.generated.push({ kernel: launch.kernel.name, language: 'wgsl', text: shader.code });
    const kernel = { shader, fixedArguments, ...(await this.connection.pipelines.get(shader, shape.banks)) };
    this.compiled.set(key, kernel);
    this.compileMs += performance.now() - started;
    return kernel;
  }

  /** The shaders made since the last call. */
  takeGeneratedCode(): GeneratedCode[] {
    return this.generated.splice(0);
  }

  private async prepare({ image: index, kernel }: KernelLaunch): Promise<PreparedKernel> {
    const loaded = present(this.images.get(index), `image ${index}`);
    loaded.module ??= parseModule(present(loaded.image.kernelIr, `the kernel IR of image ${index}`));
    const known = loaded.prepared.get(kernel.symbol);
    if (known) return known;
    const mayUseFma = loaded.module.functions.some(({ name }) => name === SOFT_FMA);
    const prepared = prepareKernel(loaded.module, kernel, mayUseFma && (await this.connection.hasExactFma()));
    loaded.prepared.set(kernel.symbol, prepared);
    return prepared;
  }
}
