/** Holds the WebGPU device for `dawn-source.ts`. */
import type { AsyncDevice } from '../../engine/runtime/device.ts';
import { openWebGpuDevice } from '../../engine/webgpu/device.ts';
import type { DawnGreeting, DawnReply, DawnRequest } from './dawn-protocol.ts';

/** The program's memory is in another process, so all data travels in the operations. */
const NO_MEMORY = new WebAssembly.Memory({ initial: 0 });

function send(message: DawnGreeting | DawnReply): void {
  process.send?.(message);
}

async function answer(device: AsyncDevice, request: DawnRequest): Promise<void> {
  if (request.kind === 'reset') {
    device.reset();
    return;
  }
  const reads: Uint8Array[] = [];
  const operations = request.operations.map((operation) => {
    if (operation.kind !== 'read' || operation.host instanceof Uint8Array) return operation;
    const host = new Uint8Array(operation.host.size);
    reads.push(host);
    return { ...operation, host };
  });
  send({ outcome: await device.execute(operations, NO_MEMORY), reads });
}

async function open(): Promise<DawnGreeting> {
  let dawn;
  try {
    dawn = await import('webgpu');
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND';
    const problem = isMissing ? 'is not installed' : `did not load (${String(error)})`;
    return { unavailable: `WebGPU is not available: the optional package "webgpu" ${problem}.`, lacks: 'package' };
  }
  // Dawn shuts down when its GPU object is collected, so that is kept in a global too.
  const gpu = dawn.create([]);
  Object.assign(globalThis, dawn.globals, { gpu });
  const device = await openWebGpuDevice(gpu);
  if ('unavailable' in device) return { ...device, lacks: 'adapter' };
  process.on('message', (request: DawnRequest) => void answer(device, request));
  return { description: device.description };
}

// An orderly exit would wait for the GPU, which may be running a kernel that never ends.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
send(await open());
