import { Binding, ENTRY_POINT, type Shader } from '../codegen/wgsl/abi.ts';
import { HOST_DEVICE_ADVICE } from '../codegen/wgsl/unsupported.ts';
import { messageOf } from '../expect.ts';
import { catchingGpuErrors, WebGpuError } from './failure.ts';
import { COMPUTE_STAGE } from './flags.ts';

const MOST_PIPELINES = 128;

export interface Pipeline {
  readonly pipeline: GPUComputePipeline;
  /** Explicit, since an automatic one would leave out whatever the shader does not use. */
  readonly layout: GPUBindGroupLayout;
}

/** Compiled shaders, which outlast a run: most edits leave most kernels as they were. */
export class Pipelines {
  /** Least recently used first. */
  private readonly cache = new Map<string, Pipeline>();

  constructor(private readonly device: GPUDevice) {}

  async get(shader: Shader, banks: number): Promise<Pipeline> {
    // Comments name source lines, which an edit elsewhere moves.
    const key = `${banks}\n${shader.code.replace(/\/\/.*/g, '')}`;
    const pipeline = this.cache.get(key) ?? (await this.compile(shader, banks));
    this.cache.delete(key);
    this.cache.set(key, pipeline);
    for (const oldest of this.cache.keys()) {
      if (this.cache.size <= MOST_PIPELINES) break;
      this.cache.delete(oldest);
    }
    return pipeline;
  }

  private async compile({ code, launchBinding }: Shader, banks: number): Promise<Pipeline> {
    const { device } = this;
    const entries = Array.from({ length: Binding.firstBank + banks }, (_, binding): GPUBindGroupLayoutEntry => ({
      binding,
      visibility: COMPUTE_STAGE,
      buffer: binding === Binding.launch ? { type: launchBinding, hasDynamicOffset: true } : { type: 'storage' },
    }));
    try {
      return await catchingGpuErrors(device, async () => {
        const layout = device.createBindGroupLayout({ entries });
        const pipeline = await device.createComputePipelineAsync({
          layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
          compute: { module: device.createShaderModule({ code }), entryPoint: ENTRY_POINT },
        });
        return { pipeline, layout };
      });
    } catch (error) {
      const reason = messageOf(error).trim().split('\n')[0] ?? '';
      throw new WebGpuError('build', `WebGPU could not compile this kernel (${reason}); ${HOST_DEVICE_ADVICE}`);
    }
  }
}
