import { expose, transfer } from 'comlink';
import type { CodeRequest } from '../../engine/inspect/code-request.ts';
import type { Disassembly } from '../../engine/inspect/disassemble.ts';
import { loadInspector } from '../../engine/inspect/inspect-bytes.ts';
import type { Inspection } from '../../engine/inspect/tree.ts';
import { DiagnosticError } from '../../engine/diagnostic.ts';
import { Toolchain } from '../../engine/toolchain/toolchain.ts';
import { HostedToolchain } from './compiler-source.ts';

export interface InspectorService {
  inspect(bytes: Uint8Array, name: string): Promise<Inspection>;
  disassemble(request: CodeRequest, toolchainUrl: string): Promise<Disassembly>;
}

/** Its own, and only for bitcode: a stranger's file must not be able to hang or crash the compiler's worker. */
let toolchain: Toolchain | undefined;

const service: InspectorService = {
  async inspect(bytes, name) {
    const inspectBytes = await loadInspector();
    const { root, decompressed, problems, linkRefusal } = inspectBytes(bytes, name);
    return transfer(
      { root, decompressed, problems, linkRefusal },
      decompressed.map(({ buffer }) => buffer),
    );
  },
  async disassemble(request, toolchainUrl) {
    const { disassemble } = await import('../../engine/inspect/disassemble.ts');
    try {
      return await disassemble(
        request,
        async () => (toolchain ??= await Toolchain.load(await HostedToolchain.at(toolchainUrl))),
      );
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      return { lines: [], caveat: error.diagnostics.map(({ message }) => message).join('\n') };
    }
  },
};

expose(service);
