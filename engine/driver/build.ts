import { diagnosticsOf, formatDiagnostic } from '../diagnostic.ts';
import { DEFAULT_TOOLCHAIN } from '../releases.ts';
import { withPlainSources } from '../source/decode.ts';
import type { SourceFiles } from '../toolchain/files.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { BuildCache } from './execute/cache.ts';
import { describeGraph } from './execute/describe.ts';
import { executeGraph } from './execute/execute.ts';
import { BuildLog, Session } from './execute/session.ts';
import { actionsOf } from './graph/action.ts';
import { prepareBuild } from './prepare.ts';
import type { ActionReport, BuildOptions, BuildResult } from './result.ts';

const CACHE_BYTES = 128 << 20;
/** About five edits of a small program. */
const MODEST_CACHE_BYTES = 6 << 20;

/** Builds command lines, and keeps what one build made for the next. */
export class Driver {
  private readonly cache = new BuildCache(CACHE_BYTES);

  /** Given a function, it loads the toolchain only for a command that compiles something. */
  constructor(private readonly toolchain: Toolchain | (() => Promise<Toolchain>)) {}

  /** For a driver that lives long, after all the commands that a user asked for at once. */
  forgetStale(): void {
    this.cache.endRound(MODEST_CACHE_BYTES);
  }

  /** Never rejects: whatever goes wrong is in the result's diagnostics. */
  async build(
    args: readonly string[],
    files: SourceFiles,
    { toolchain: choice = DEFAULT_TOOLCHAIN, check = false, filesOfNode }: Partial<BuildOptions> = {},
    onProgress?: (graph: readonly ActionReport[]) => void,
  ): Promise<BuildResult> {
    const start = performance.now();
    const log = new BuildLog();
    const result = (outcome: Partial<BuildResult>): BuildResult => ({
      succeeded: false,
      graph: [],
      outputs: new Map(),
      frontEndPasses: 0,
      ...outcome,
      diagnostics: log.diagnostics,
      log: log.text,
      ms: performance.now() - start,
    });

    try {
      const { plan, diagnostics } = prepareBuild(args, files, { toolchain: choice, check });
      log.addDiagnostics(diagnostics);
      if (!plan) return result({});
      const { build, roots, listing, obstacle } = plan;
      if (listing !== undefined) log.add({ text: listing, diagnostics: [] });
      if (obstacle?.when === 'planning') {
        log.addDiagnostics([obstacle.diagnostic]);
        const failed = { status: 'failed', failure: formatDiagnostic(obstacle.diagnostic) } as const;
        const id = actionsOf(roots).indexOf(obstacle.action);
        return result({ graph: describeGraph(plan).map((node) => (node.id === id ? { ...node, ...failed } : node)) });
      }
      if (listing !== undefined) return result({ succeeded: true, graph: describeGraph(plan) });

      const toolchain = typeof this.toolchain === 'function' ? await this.toolchain() : this.toolchain;
      const session = new Session(build, toolchain, withPlainSources(files), this.cache, log);
      const { graph, outputs, files: given } = await executeGraph(session, plan, onProgress);
      const succeeded = graph.every(({ status }) => status !== 'failed' && status !== 'not-run');
      const executable = succeeded && build.goal === 'executable' ? roots[0]?.output : undefined;
      const nodeFiles = filesOfNode === undefined ? undefined : given.get(filesOfNode)?.map(({ read }) => read());
      return result({ succeeded, graph, outputs, executable, nodeFiles, frontEndPasses: session.frontEndPasses });
    } catch (error) {
      log.addDiagnostics(diagnosticsOf(error));
      return result({});
    }
  }
}
