/** Made-up machines that are ready to simulate. `--machine` takes their names in place of a file. */

export interface StockMachine {
  readonly title: string;
  readonly listing: string;
}

const XEON =
  '[opencl:cpu][opencl:0] Intel(R) OpenCL, Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz OpenCL 3.0 (Build 0) [2025.20.10.0.10_160000]';

const listing = (...lines: string[]): string => `${lines.join('\n')}\n`;

export const STOCK_MACHINES = {
  'cpu-and-cuda': {
    title: 'Xeon and NVIDIA A100',
    listing: listing(XEON, '[cuda:gpu][cuda:0] NVIDIA CUDA BACKEND, NVIDIA A100-PCIE-40GB 8.0 [CUDA 12.4]'),
  },
  'nvidia-opencl-and-cuda': {
    title: 'GTX 1080 by OpenCL and CUDA',
    listing: listing(
      '[opencl:cpu][opencl:0] Intel(R) OpenCL, Intel(R) Core(TM) i7-8700 CPU @ 3.20GHz OpenCL 2.1 (Build 0) [2019.8.7.0.0725_rel]',
      '[opencl:gpu][opencl:1] NVIDIA CUDA, GeForce GTX 1080 OpenCL 1.2 CUDA [440.33.01]',
      '[cuda:gpu][cuda:0] NVIDIA CUDA BACKEND, GeForce GTX 1080 6.1 [CUDA 10.2]',
    ),
  },
  'cpu-and-hip': {
    title: 'Xeon and AMD MI210',
    listing: listing(
      XEON,
      '[hip:gpu][hip:0] AMD HIP BACKEND, AMD Instinct MI210 gfx90a:sramecc+:xnack- [HIP 60241.13]',
    ),
  },
  'intel-laptop': {
    title: 'Intel laptop with Iris Xe',
    listing: listing(
      '[level_zero:gpu][level_zero:0] Intel(R) Level-Zero, Intel(R) Iris(R) Xe Graphics 1.3 [1.3.26516]',
      '[opencl:fpga][opencl:0] Intel(R) FPGA Emulation Platform for OpenCL(TM), Intel(R) FPGA Emulation Device OpenCL 1.2 [2023.16.7.0.21_160000]',
      '[opencl:cpu][opencl:1] Intel(R) OpenCL, 12th Gen Intel(R) Core(TM) i7-12700H OpenCL 3.0 (Build 0) [2023.16.7.0.21_160000]',
      '[opencl:gpu][opencl:2] Intel(R) OpenCL Graphics, Intel(R) Iris(R) Xe Graphics OpenCL 3.0 NEO [23.22.26516.18]',
    ),
  },
  'three-vendors': {
    title: 'Two GPUs each from Intel, NVIDIA and AMD',
    listing: listing(
      '[level_zero:gpu][level_zero:0] Intel(R) Level-Zero, Intel(R) Data Center GPU Max 1100 12.60.7 [1.6.32567]',
      '[level_zero:gpu][level_zero:1] Intel(R) Level-Zero, Intel(R) Arc(TM) A770 Graphics 12.55.8 [1.6.32567]',
      XEON,
      '[cuda:gpu][cuda:0] NVIDIA CUDA BACKEND, NVIDIA H100 PCIe 9.0 [CUDA 12.4]',
      '[cuda:gpu][cuda:1] NVIDIA CUDA BACKEND, Tesla T4 7.5 [CUDA 12.4]',
      '[hip:gpu][hip:0] AMD HIP BACKEND, AMD Instinct MI210 gfx90a:sramecc+:xnack- [HIP 60241.13]',
      '[hip:gpu][hip:1] AMD HIP BACKEND, AMD Instinct MI100 gfx908:sramecc+:xnack- [HIP 60241.13]',
    ),
  },
} as const satisfies Record<string, StockMachine>;

export type StockName = keyof typeof STOCK_MACHINES;

export const STOCK_NAMES = Object.keys(STOCK_MACHINES) as StockName[];

export function stockNameOf(text: string): StockName | undefined {
  return STOCK_NAMES.find((name) => STOCK_MACHINES[name].listing.trim() === text.trim());
}
