/** The WebGPU device on Dawn, in the test's own process, and hand-written kernel IR run on it. */
import { create } from 'webgpu';
import { ARENA_FLOOR } from '../../engine/runtime/device.ts';
import { openWebGpuDevice } from '../../engine/webgpu/device.ts';
import { findSwiftShader } from '../../workers/node/dawn-source.ts';

process.env.VK_ICD_FILENAMES ??= findSwiftShader();
const gpu = create([]);
// Dawn shuts down when this is collected.
Object.assign(globalThis, { dawn: gpu });

/** A heap of more than a kilobyte takes several banks. */
export const SMALL_BANKS = { maxStorageBufferBindingSize: 1100, maxStorageBuffersPerShaderStage: 10 };

/** The adapter claims these `limits`, and none of its features unless `features` is set. */
export async function openTestDevice({
  limits = {},
  features = true,
  steps = undefined,
  onDevice = (_: GPUDevice): unknown => _,
} = {}) {
  const requestAdapter = async () => {
    const adapter = await gpu.requestAdapter();
    const requestDevice = async (request) => {
      const device = await adapter.requestDevice(request);
      const claimed = new Proxy(device.limits, { get: (real, name) => limits[name] ?? real[name] });
      onDevice(device);
      return Object.defineProperty(device, 'limits', { value: claimed });
    };
    return {
      info: adapter.info,
      limits: adapter.limits,
      features: features ? adapter.features : new Set(),
      requestDevice,
    };
  };
  const device = await openWebGpuDevice({ requestAdapter }, steps);
  if ('unavailable' in device) throw new Error(device.unavailable);
  return device;
}

/**
 * An adapter's memory cannot be filled cheaply. A buffer of more than `mostBytes()` is made invalid instead, and its error
 * is given as the other kind.
 */
export function limitBuffers(device: GPUDevice, mostBytes: () => number) {
  const [create, pop] = [device.createBuffer.bind(device), device.popErrorScope.bind(device)];
  const errors = [];
  const createBuffer = (descriptor) => {
    if (descriptor.size <= mostBytes()) return create(descriptor);
    errors.push({ message: 'out of memory' });
    return create({ ...descriptor, usage: 0 });
  };
  const popErrorScope = () => Promise.all([errors.pop(), pop()]).then(([ours, real]) => ours ?? real);
  Object.defineProperties(device, { createBuffer: { value: createBuffer }, popErrorScope: { value: popErrorScope } });
}

const DATA_ADDRESS = ARENA_FLOOR + 0x10000;
export const KERNEL_LOCATION = { file: 'kernel.cpp', line: 7, column: 3 };

const extent = ([x, y = 1, z = 1]) => [x, y, z];

/**
 * `body` starts in the entry block of a kernel, where `%data` points at a copy of `data`, `%i` is the global id along x,
 * `%l` the local one in a kernel with groups, and `%arguments` holds `%data` and then the words of `captures`.
 */
export function kernelOperations(
  body,
  { global, local, data, captures = [], localBytes = 0, subGroupSize = 32, library = '' },
) {
  const kernelIr = `define void @test(ptr %arguments) {
entry:
${body.match(/^.* = alloca .*$/gm)?.join('\n') ?? ''}
  %data = load ptr, ptr %arguments, align 4
  %i = call i32 @__syclpad_global_id(i32 0)
${local ? '  %l = call i32 @__syclpad_local_id(i32 0)' : ''}
${body.replace(/^.* = alloca .*$/gm, '').replace(/^ +(?=\w+:$)/gm, '')}
}
${library}`;
  const bytes = new Uint8Array(Uint32Array.from([DATA_ADDRESS, ...captures]).buffer);
  const kernel = {
    key: 'test',
    name: '_ZTS4Test',
    symbol: 'test',
    location: KERNEL_LOCATION,
    argumentBytes: bytes.length,
    dimensions: global.length,
    hasWorkGroups: Boolean(local),
    subGroupSize,
    localBytesPerItem: 0,
  };
  const sizes = { globalSize: extent(global), localSize: local && extent(local), localAccessorBytes: localBytes };
  const host = new Uint8Array(data.buffer);
  return [
    { kind: 'load', index: 0, image: { kernelIr, kernels: [kernel] } },
    { kind: 'reserve', span: { address: DATA_ADDRESS, size: host.length } },
    { kind: 'write', address: DATA_ADDRESS, host },
    { kind: 'launch', launch: { image: 0, kernel, arguments: bytes, ...sizes, constants: 0, messages: 0 } },
    { kind: 'read', address: DATA_ADDRESS, host },
  ];
}

export const NO_MEMORY = new WebAssembly.Memory({ initial: 0 });
let usualDevice;

/** Updates `options.data` in place, and gives the shader. */
export async function runKernel(body, options): Promise<string> {
  const device = options.limits ? await openTestDevice(options) : (usualDevice ??= await openTestDevice());
  const { failure, generated } = await device.execute(kernelOperations(body, options), NO_MEMORY);
  device.reset();
  if (failure) throw new Error(`${failure.diagnostic.message}\n${generated[0]?.text}`);
  return generated[0].text;
}
