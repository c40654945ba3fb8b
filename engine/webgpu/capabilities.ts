import { Binding, MAX_GROUP_SIZE, type ShaderLimits } from '../codegen/wgsl/abi.ts';
import type { DeviceDescription } from '../runtime/device.ts';

/** The limits that we ask for in full, where a device would otherwise get WebGPU's modest defaults. */
const RAISED_LIMITS = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxComputeWorkgroupStorageSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX',
  'maxComputeWorkgroupSizeY',
  'maxComputeWorkgroupSizeZ',
  'maxComputeWorkgroupsPerDimension',
] as const;

const ADDRESS_SPACE_BYTES = 2 ** 32 - 2 ** 16;
/** Dawn pads a buffer, and SwiftShader then has no room for the largest one that it offers. */
const PADDING_BYTES = 256;

/** WebGPU does not tell. Programs size their launches by it, so it should be that of a small GPU. */
const NOMINAL_COMPUTE_UNITS = 16;
export const LOCAL_MEMORY_BYTES = 64 << 10;

const PCI_VENDOR_IDS: Readonly<Record<string, number>> = {
  amd: 0x1002,
  apple: 0x106b,
  arm: 0x13b5,
  google: 0x1ae0,
  intel: 0x8086,
  microsoft: 0x1414,
  nvidia: 0x10de,
  qualcomm: 0x5143,
};

export interface Capabilities {
  readonly shader: ShaderLimits;
  /** The largest buffer that a shader can see whole. */
  readonly bufferBytes: number;
  /** The size of a bank when the heap needs several: a power of two. */
  readonly bankBytes: number;
  readonly heapBytes: number;
  readonly groupsPerDimension: number;
}

export function deviceRequest(adapter: GPUAdapter): GPUDeviceDescriptor {
  return {
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
    requiredLimits: Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]])),
  };
}

export function capabilitiesOf(
  limits: GPUSupportedLimits,
  info: GPUAdapterInfo,
  softwareSteps: number | undefined,
): Capabilities {
  const bufferBytes = limits.maxBufferSize - (isSoftware(info) ? PADDING_BYTES : 0);
  const largest = Math.min(bufferBytes, limits.maxStorageBufferBindingSize, ADDRESS_SPACE_BYTES);
  const bankBytes = 2 ** Math.floor(Math.log2(largest));
  const banks = limits.maxStorageBuffersPerShaderStage - Binding.firstBank;
  return {
    shader: {
      invocations: limits.maxComputeInvocationsPerWorkgroup,
      workgroupSize: [
        limits.maxComputeWorkgroupSizeX,
        limits.maxComputeWorkgroupSizeY,
        limits.maxComputeWorkgroupSizeZ,
      ],
      workgroupBytes: limits.maxComputeWorkgroupStorageSize,
      uniformBytes: limits.maxUniformBufferBindingSize,
      steps: isSoftware(info) ? softwareSteps : undefined,
    },
    bufferBytes: largest - (largest % 4),
    bankBytes,
    heapBytes: Math.min(banks * bankBytes, ADDRESS_SPACE_BYTES),
    groupsPerDimension: limits.maxComputeWorkgroupsPerDimension,
  };
}

function isSoftware({ isFallbackAdapter, vendor, architecture, description }: GPUAdapterInfo): boolean {
  return isFallbackAdapter || /swiftshader|llvmpipe|\bwarp\b/i.test(`${vendor} ${architecture} ${description}`);
}

export function describe(info: GPUAdapterInfo, { heapBytes }: Capabilities): DeviceDescription {
  // Browsers leave most of these empty.
  const model = [info.vendor, info.architecture].filter(Boolean).join(' ');
  return {
    backend: 'webgpu',
    type: 'gpu',
    name: `WebGPU adapter${model ? ` (${model})` : ''}`,
    vendor: info.vendor || 'unknown',
    vendorId: PCI_VENDOR_IDS[info.vendor] ?? 0,
    version: 'WebGPU',
    driverVersion: info.description || 'unknown',
    platform: { name: 'WebGPU', vendor: 'syclpad', version: '1.0' },
    simulated: false,
    software: isSoftware(info),
    emulatesDouble: true,
    computeUnits: NOMINAL_COMPUTE_UNITS,
    maxWorkGroupSize: MAX_GROUP_SIZE,
    localMemoryBytes: LOCAL_MEMORY_BYTES,
    globalMemoryBytes: heapBytes,
    maxAllocationBytes: heapBytes,
  };
}
