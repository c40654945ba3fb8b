/** Where the tools see the toolchain's own files. Every other path belongs to the user. */
export const ROOT = '/.syclpad';

export const SYCL_INCLUDE = `${ROOT}/sycl`;
export const LIBRARY_DIRECTORY = `${ROOT}/lib`;
export const DEVICE_LIBRARY_DIRECTORY = `${ROOT}/lib/device`;
export const SHIPPED_PRECOMPILED_HEADER = `${ROOT}/sycl.pch`;

export function isToolchainPath(path: string): boolean {
  return path.startsWith(`${ROOT}/`);
}

/** A path for a tool's input or output, which exists for one run. */
export function scratchPath(name: string): string {
  return `${ROOT}/tmp/${name}`;
}
