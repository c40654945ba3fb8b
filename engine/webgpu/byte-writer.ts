import { RECORD_ALIGNMENT, type Commands } from './commands.ts';
import { COMPUTE_STAGE } from './flags.ts';
import type { Piece } from './heap.ts';

const GROUP_SIZE = 256;
const JOB_BYTES = 32;

const SHADER = `
struct Job { firstWord: u32, words: u32, firstMask: u32, lastMask: u32, sourceByte: u32, period: u32 }

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> bank: array<u32>;

@compute @workgroup_size(${GROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= job.words) { return; }
  let at = job.sourceByte / 4u + id.x % job.period;
  let shift = job.sourceByte % 4u * 8u;
  let word = (source[at] >> shift) | ((source[at + 1u] << 1u) << (31u - shift));
  let mask = select(~0u, job.firstMask, id.x == 0u) & select(~0u, job.lastMask, id.x == job.words - 1u);
  bank[job.firstWord + id.x] = (bank[job.firstWord + id.x] & ~mask) | (word & mask);
}`;

/** WebGPU copies whole words only, and fills with zeros only. This shader does the rest. */
export class ByteWriter {
  private readonly layout: GPUBindGroupLayout;
  private readonly pipeline: GPUComputePipeline;

  constructor(private readonly device: GPUDevice) {
    const buffers = [
      { type: 'uniform', hasDynamicOffset: true },
      { type: 'read-only-storage' },
      { type: 'storage' },
    ] as const;
    this.layout = device.createBindGroupLayout({
      entries: buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer })),
    });
    this.pipeline = device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [this.layout] }),
      compute: { module: device.createShaderModule({ code: SHADER }) },
    });
  }

  /** `sourceByte` is where the first byte of the piece comes from, and is at least 4. */
  copy(commands: Commands, piece: Piece, source: GPUBuffer, sourceByte: number): void {
    commands.makeRoom(RECORD_ALIGNMENT);
    this.dispatch(commands, piece, source, sourceByte - (piece.offset % 4), 2 ** 32 - 1);
  }

  /** The pattern starts where the piece's span does. */
  fill(commands: Commands, piece: Piece, pattern: Uint8Array): void {
    // Four times over, it is a whole number of words, which can be turned to start where the first word does.
    const phase = piece.position - (piece.offset % 4) + 4 * pattern.length;
    const words = new Uint8Array(4 * pattern.length).map((_, index) => pattern[(phase + index) % pattern.length] ?? 0);
    commands.makeRoom(words.length + 2 * RECORD_ALIGNMENT);
    this.dispatch(commands, piece, commands.records, commands.addRecord(words), pattern.length);
  }

  private dispatch(commands: Commands, piece: Piece, source: GPUBuffer, sourceByte: number, period: number): void {
    const { bank, offset, size } = piece;
    const firstWord = Math.floor(offset / 4);
    const words = Math.ceil((offset + size) / 4) - firstWord;
    const firstMask = ~0 << (8 * (offset % 4));
    const lastMask = ~0 >>> (8 * (3 - ((offset + size - 1) % 4)));
    const job = Uint32Array.of(firstWord, words, firstMask, lastMask, sourceByte, period);
    const resources = [{ buffer: commands.records, size: JOB_BYTES }, { buffer: source }, { buffer: bank }];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const bindings = this.device.createBindGroup({ layout: this.layout, entries });

    const pass = commands.encoder.beginComputePass();
    pass.setPipeline(this.pipeline);
    pass.setBindGroup(0, bindings, [commands.addRecord(new Uint8Array(job.buffer))]);
    pass.dispatchWorkgroups(Math.ceil(words / GROUP_SIZE));
    pass.end();
  }
}
