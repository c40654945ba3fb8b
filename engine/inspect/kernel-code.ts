/** One kernel of an executable, with what it calls, in each language that a device may get it in. */
import type { Listing } from '../codegen/listing.ts';
import { generateOpenClC } from '../codegen/opencl/index.ts';
import { generatePtx } from '../codegen/ptx/index.ts';
import { disassembleSpirv } from '../codegen/spirv/disassemble.ts';
import { generateSpirv } from '../codegen/spirv/index.ts';
import { previewWgsl } from '../codegen/wgsl/index.ts';
import { listShader } from '../codegen/wgsl/syntax/comments.ts';
import type { DeviceImage } from '../formats/image.ts';
import type { Module } from '../ir/ir.ts';
import type { KernelInfo } from '../ir/kernel.ts';
import { parseModule } from '../ir/parse.ts';
import { listModule } from '../ir/print.ts';
import { extractFunctions } from '../ir/rewrite.ts';

export type CodeLanguage = 'llvm' | 'wgsl' | 'ptx' | 'spirv' | 'opencl-c' | 'wasm';

export interface KernelCode {
  readonly listing: Listing;
  /** What this code is, and what it assumes. */
  readonly caption: string;
  /** What the listing was read from, for a language whose real form is not text. */
  readonly binary?: Uint8Array;
}

const USUAL_ARCHITECTURE = 'sm_80';

/** Each is given the images that hold the kernel. */
type Generator = (kernel: KernelInfo, images: readonly DeviceImage[]) => KernelCode | Promise<KernelCode>;

const GENERATORS: Record<CodeLanguage, Generator> = {
  llvm: (kernel, images) => ({
    listing: listModule(extractFunctions(moduleOf(images), [kernel.symbol]), { locations: false }),
    caption: 'The optimised kernel: every back end starts here.',
  }),
  wgsl: (kernel, images) => ({
    listing: listShader(previewWgsl(moduleOf(images), kernel)),
    caption: 'A preview, for a typical launch. Run on WebGPU to see the real shader.',
  }),
  ptx(kernel, images) {
    const built = images.filter(({ format }) => format === 'ptx');
    const architecture = built[0]?.architecture ?? USUAL_ARCHITECTURE;
    return {
      listing: generatePtx(moduleOf([...built, ...images]), [kernel], architecture),
      caption:
        built.length > 0
          ? `For ${architecture}, as in the build's NVPTX image.`
          : `A preview for ${architecture}: there is no NVPTX image.`,
    };
  },
  spirv(kernel, images) {
    const binary = generateSpirv(moduleOf(images), [kernel]);
    return { listing: disassembleSpirv(binary), caption: 'For OpenCL drivers: a module of this kernel alone.', binary };
  },
  'opencl-c': (kernel, images) => ({
    listing: generateOpenClC(moduleOf(images), [kernel], { softenDoubles: false }),
    caption: 'For OpenCL drivers that take no SPIR-V, on a device that has double.',
  }),
  async wasm(kernel, images) {
    const [binary] = images.flatMap(({ format, code, wasm }) => (format === 'wasm' ? code : (wasm ?? [])));
    if (!binary) throw missing('WebAssembly');
    const { disassembleKernel } = await import('../codegen/wasm/disassemble.ts');
    return {
      listing: disassembleKernel(binary, kernel.symbol),
      caption: 'What the CPU device runs: the kernel, in a loop over work-items.',
      binary,
    };
  },
};

export async function kernelCode(
  images: readonly DeviceImage[],
  kernelKey: string,
  language: CodeLanguage,
): Promise<KernelCode> {
  const isWanted = ({ key }: KernelInfo): boolean => key === kernelKey;
  const holders = images.filter(({ kernels }) => kernels.some(isWanted));
  const kernel = holders[0]?.kernels.find(isWanted);
  if (!kernel) throw new Error('The program has no such kernel.');
  return GENERATORS[language](kernel, holders);
}

function moduleOf(images: readonly DeviceImage[]): Module {
  const text = images.find(({ kernelIr }) => kernelIr !== undefined)?.kernelIr;
  if (text === undefined) throw missing('IR');
  return parseModule(text);
}

function missing(form: string): Error {
  return new Error(`No image of this program holds the kernel as ${form}. Add spir64 to -fsycl-targets.`);
}
