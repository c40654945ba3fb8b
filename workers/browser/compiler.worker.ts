import { expose } from 'comlink';
import { Assistant } from '../../engine/assist/assistant.ts';
import { Driver } from '../../engine/driver/build.ts';
import type { ActionReport } from '../../engine/driver/result.ts';
import { buildScript } from '../../engine/driver/script/build-script.ts';
import { present } from '../../engine/expect.ts';
import { contentsOf } from '../../engine/project/project.ts';
import { memoryFiles, type SourceFiles } from '../../engine/toolchain/files.ts';
import { Toolchain } from '../../engine/toolchain/toolchain.ts';
import { inviteGarbageCollection } from '../garbage.ts';
import { describeExecutable, kernelCode } from './compiler-inspect.ts';
import { PROJECT_DIRECTORY, type Build, type BuildRequest, type CompilerService } from './compiler-protocol.ts';
import { HostedToolchain } from './compiler-source.ts';

let loaded: { readonly toolchain: Toolchain; readonly driver: Driver } | undefined;

const service: CompilerService = {
  async load(toolchainUrl, onProgress) {
    const source = await HostedToolchain.at(toolchainUrl);
    try {
      const toolchain = await Toolchain.load(source, onProgress);
      loaded = { toolchain, driver: new Driver(toolchain) };
    } catch (error) {
      await source.forget();
      throw error;
    } finally {
      source.close();
    }
  },
  async warmUp(request) {
    // A driver of its own, whose cache neither skips the work nor answers for the user's build.
    await build(new Driver(present(loaded, 'the toolchain').toolchain), request);
  },
  build: (request, onGraph) => build(present(loaded, 'the toolchain').driver, request, onGraph),
  prepare: (request) => assistant().prepare(request),
  diagnose: (request) => assistant().diagnose(request),
  suggest: (request, offset) => assistant().suggest(request, offset),
  async nodeFile(request, { command, node, file }) {
    const { driver } = present(loaded, 'the toolchain');
    const { builds } = await buildScript(driver, request.command, filesOf(request), { ...request, filesOfNode: node });
    return present(builds[command]?.nodeFiles?.[file], "the node's file");
  },
  kernelCode,
};

function assistant(): Assistant {
  const { toolchain, driver } = present(loaded, 'the toolchain');
  return new Assistant(toolchain, driver);
}

function filesOf(request: BuildRequest): SourceFiles {
  return memoryFiles(contentsOf(request), PROJECT_DIRECTORY);
}

async function build(
  driver: Driver,
  request: BuildRequest,
  onGraph?: (graph: readonly ActionReport[]) => void,
): Promise<Build> {
  const { builds, program, ...result } = await buildScript(driver, request.command, filesOf(request), request, onGraph);
  driver.forgetStale();
  inviteGarbageCollection();
  return {
    ...result,
    request,
    commands: builds.map(({ command, graph }) => ({ command, graph })),
    program: program && { ...program, ...describeExecutable(program.executable) },
  };
}

expose(service);
