/** WebGPU's flags, whose globals Dawn in Node does not install. */
export const BufferUsage = {
  mapRead: 0x1,
  copySource: 0x4,
  copyDestination: 0x8,
  uniform: 0x40,
  storage: 0x80,
  queryResolve: 0x200,
} as const;

export const STORAGE_AND_COPIES = BufferUsage.storage | BufferUsage.copySource | BufferUsage.copyDestination;
export const COMPUTE_STAGE = 0x4;
export const MAP_MODE_READ = 0x1;
