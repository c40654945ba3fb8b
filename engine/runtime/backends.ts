export const BACKENDS = ['native_cpu', 'webgpu', 'cuda', 'opencl', 'level_zero', 'hip', 'host'] as const;

/** `host` is the host device of SYCL 1.2.1, which only a simulated machine has. */
export type BackendName = (typeof BACKENDS)[number];

/** Takes the longer spellings too, such as `ext_oneapi_cuda`. */
export function backendNamed(name: string): BackendName | undefined {
  const plain = name.replace(/^ext_(oneapi|intel)_/, '');
  return BACKENDS.find((backend) => backend === plain);
}
