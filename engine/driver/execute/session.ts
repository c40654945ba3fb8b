import type { CompileContext } from '../../compile/context.ts';
import { type Diagnostic, formatDiagnostic } from '../../diagnostic.ts';
import type { SourceFiles } from '../../toolchain/files.ts';
import { hashOf } from '../../toolchain/hash.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import type { Build } from '../inputs.ts';
import type { BuildCache, CacheEntry, Message } from './cache.ts';

/** What a build has said. Several nodes may say the same, as two passes over one source do, and it is kept once. */
export class BuildLog {
  private readonly messages = new Map<string, Message>();

  get text(): string {
    return [...this.messages.keys()].join('');
  }

  get diagnostics(): Diagnostic[] {
    return [...this.messages.values()].flatMap(({ diagnostics }) => diagnostics);
  }

  add(message: Message): void {
    this.messages.set(message.text, message);
  }

  warn(kind: string, message: string): void {
    this.addDiagnostics([{ severity: 'warning', kind, message, locations: [] }]);
  }

  addDiagnostics(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.add({ text: formatDiagnostic(diagnostic), diagnostics: [diagnostic] });
  }
}

/** What the nodes of one build have in common. */
export class Session {
  /** The stages that this build has started or reused, by key. */
  readonly stages = new Map<string, Promise<unknown>>();
  /** The last front-end pass that each source has asked for. */
  readonly passes = new Map<string, Promise<unknown>>();
  /** How many of them clang really ran. */
  frontEndPasses = 0;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly build: Build,
    readonly toolchain: Toolchain,
    readonly files: SourceFiles,
    readonly cache: BuildCache,
    readonly log: BuildLog,
  ) {}

  /** The tools have one thread, so taking turns costs nothing, and lets each stage be timed by itself. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.lastTurn.then(work);
    this.lastTurn = result.catch(() => undefined);
    return result;
  }
}

export interface Stage<T> {
  /** The stage's name, then everything that its result depends on. */
  readonly key: readonly (string | Uint8Array)[];
  run(context: CompileContext): Promise<T> | T;
  size(value: T): number;
}

type Effort = 'shared' | 'cached' | 'ran';

/** The work of one node. It runs stages, and remembers how much it really had to do. */
export class Job {
  /** The time in its own stages, without that spent waiting for other nodes'. */
  busyMs = 0;
  /** What its own stages reported. */
  said = '';
  private readonly efforts = new Set<Effort>();

  constructor(readonly session: Session) {}

  /** Undefined when it ran no stage. */
  get effort(): Effort | undefined {
    return (['ran', 'cached', 'shared'] as const).find((effort) => this.efforts.has(effort));
  }

  async run<T>(stage: Stage<T>): Promise<T> {
    const key = await hashOf(...stage.key);
    const known = this.reuse<T>(key);
    if (known) return known;
    const started = this.runAfresh(stage).then((entry) => {
      this.session.cache.set(key, entry);
      return entry.value;
    });
    this.session.stages.set(key, started);
    return started;
  }

  /** The result under `key`, from this build or an earlier one. A key starts from a stage's name, which fixes `T`. */
  reuse<T>(key: string): Promise<T> | undefined {
    const { stages, cache, log } = this.session;
    if (stages.has(key)) {
      this.efforts.add('shared');
      return stages.get(key) as Promise<T>;
    }
    const entry = cache.get(key);
    if (!entry) return undefined;
    this.efforts.add('cached');
    for (const message of entry.messages) log.add(message);
    const result = Promise.resolve(entry.value as T);
    stages.set(key, result);
    return result;
  }

  async runAfresh<T>(stage: Omit<Stage<T>, 'key'>): Promise<CacheEntry<T>> {
    const { toolchain, files, log } = this.session;
    const messages: Message[] = [];
    const report = (text: string, diagnostics: readonly Diagnostic[]): void => {
      messages.push({ text, diagnostics });
      log.add({ text, diagnostics });
      this.said += text;
    };
    this.efforts.add('ran');
    const value = await this.session.inTurn(async () => {
      const start = performance.now();
      try {
        return await stage.run({ toolchain, files, report });
      } finally {
        this.busyMs += performance.now() - start;
      }
    });
    return { value, messages, size: stage.size(value) };
  }
}
