import { STORAGE_AND_COPIES } from './flags.ts';
import { Readbacks } from './readbacks.ts';

const SHADER = `
@group(0) @binding(0) var<storage, read_write> x: vec4f;
@compute @workgroup_size(1) fn main() { x.w = fma(x.x, x.y, x.z); }`;

/** WGSL lets `fma` round twice, and `sycl::fma` must not. This tries a product whose last bit two roundings would lose. */
export async function fmaRoundsOnce(device: GPUDevice): Promise<boolean> {
  const module = device.createShaderModule({ code: SHADER });
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module } });
  const buffer = device.createBuffer({ size: 16, usage: STORAGE_AND_COPIES });
  try {
    device.queue.writeBuffer(buffer, 0, Float32Array.of(1 + 2 ** -12, 1 + 2 ** -12, -(1 + 2 ** -11)));
    const entries = [{ binding: 0, resource: { buffer } }];
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(1);
    pass.end();

    const result = new Float32Array(1);
    const readbacks = new Readbacks(device);
    readbacks.add(encoder, buffer, 12, 4, (bytes) => result.set(new Float32Array(bytes)));
    device.queue.submit([encoder.finish()]);
    await readbacks.deliver();
    return result[0] === 2 ** -24;
  } finally {
    buffer.destroy();
  }
}
