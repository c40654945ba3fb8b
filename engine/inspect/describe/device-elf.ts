/** The ELF files that vendors' compilers write for a device. */
import { decodeText } from '../../formats/bytes.ts';
import { contentsOf, type Elf, linkedContents, MACHINE, SECTION_TYPE, SYMBOL } from '../../formats/elf.ts';
import { signatureOf } from '../../formats/signatures.ts';
import { structsIn } from '../../formats/struct.ts';
import type { Part } from '../tree-builder.ts';
import { KernelList } from './kernels.ts';

const GPU_TARGETS: Readonly<Record<number, string>> = {
  [MACHINE.cuda]: 'nvptx64',
  [MACHINE.intelGpu]: 'spir64_gen',
  [MACHINE.amdGpu]: 'amdgcn',
};
/** The file type of what opencl-aot writes. */
const OPENCL_EXECUTABLE = 0xff04;
const CUDA_KERNEL = 0x10;

/** Undefined for a host's file, and for what is not ELF. */
export function deviceOfElf(bytes: Uint8Array): string | undefined {
  if (signatureOf(bytes) !== 'elf') return undefined;
  const [type, machine = 0] = [16, 18].map((offset) => (bytes[offset] ?? 0) + 256 * (bytes[offset + 1] ?? 0));
  return GPU_TARGETS[machine] ?? (type === OPENCL_EXECUTABLE ? 'spir64_x86_64' : undefined);
}

/** The SM number moved up a byte in the flags with version 8 of CUDA's ABI. */
export function cubinArchitecture({ header: { values } }: Elf): string {
  return `sm_${(values.flags >> (values.abiVersion >= 8 ? 8 : 0)) & 0xff}`;
}

/** NVIDIA flags a kernel's symbol, AMD gives it a descriptor named after it, and Intel a section of its own. */
export function describeGpuKernels(part: Part, elf: Elf): void {
  const { machine } = elf.header.values;
  const kernels = new KernelList(part, 'Kernels', 'The functions that the driver can launch.');
  if (machine === MACHINE.intelGpu) {
    for (const section of elf.sections) {
      if (section.name.startsWith('.text._ZTS'))
        kernels.add(section.name.slice('.text.'.length), contentsOf(elf.file, section));
    }
    return;
  }
  const table = elf.sections.find(({ header }) => header.values.type === SECTION_TYPE.symbols);
  if (!table) return;
  const names = linkedContents(elf, table);
  for (const symbol of structsIn(contentsOf(elf.file, table), SYMBOL)) {
    const name = decodeText(names.stringAt(symbol.values.name, "a symbol's name").bytes);
    part.survey.countBytes(name.length);
    const section = elf.sections[symbol.values.section];
    if (machine === MACHINE.amdGpu && name.endsWith('.kd'))
      kernels.add(name.slice(0, -'.kd'.length), symbol.bytes).struct(symbol);
    else if (machine === MACHINE.cuda && symbol.values.other & CUDA_KERNEL && section)
      kernels.add(name, contentsOf(elf.file, section)).struct(symbol);
  }
}
