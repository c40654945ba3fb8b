/** Whose turn it is in a checked run, and what has been found. */
import type { SourceLocation } from '../diagnostic.ts';
import { present } from '../expect.ts';
import { fatalAt } from '../runtime/fatal.ts';
import type { Command } from '../runtime/schedule/command.ts';
import { MOST_SITES } from './abi.ts';
import { FindingLog, type Incident, type Occurrence } from './findings.ts';
import { readReport, type CheckLibrary } from './library.ts';
import { Memories } from './memories.ts';
import { Order, type Actor } from './order.ts';
import type { CheckProgress } from './progress.ts';
import { incidentOf, type Scene } from './report-incidents.ts';
import type { Party } from './wording.ts';

/** What a turn's site numbers mean. */
interface Script {
  readonly command?: Command;
  readonly sites: readonly SourceLocation[];
}

/** A record has 38 bits for it. */
const LAST_STAMP = 2 ** 38 - 2 ** 33;
const PROGRESS_MS = 100;

export class Stage {
  readonly order = new Order<Script>();
  readonly memories: Memories;
  readonly log = new FindingLog();
  /** Host code's, which copies and fills use too. */
  readonly hostSites: SourceLocation[] = [];
  readonly done = { launches: 0, workItems: 0 };
  /** Absent while the host's own code runs. */
  actor?: Actor;
  launch?: Scene['launch'];
  /** The host has used results without waiting for them. */
  lacksWait = false;
  private script: Script = { sites: this.hostSites };
  private nextStamp = 1;
  private readonly missedEdges = new Set<Actor>();
  /** By the address of each of this turn's reports, with the count that has been taken from it. */
  private readonly open = new Map<number, { readonly occurrence: Occurrence; taken: number }>();
  private shown = { at: -Infinity, variety: 0 };

  constructor(
    readonly library: CheckLibrary,
    private readonly memory: WebAssembly.Memory,
    private readonly show: (progress: CheckProgress) => void,
  ) {
    this.memories = new Memories(library);
  }

  /** Ends the turn under way. Without a command the new one is the host's. */
  begin(command?: Command, sites: readonly SourceLocation[] = this.hostSites): void {
    this.end();
    if (this.nextStamp > LAST_STAMP)
      throw fatalAt(
        'check-limit',
        'this run has more work-items and barriers than the checker can count: check a smaller problem',
      );
    this.actor = command && present(this.order.actor(command.id));
    this.script = { command, sites };
    const first = this.nextStamp++;
    this.library.enter(first, this.order.begin({ first, actor: this.actor, detail: this.script }));
    this.library.forget_clear_memory();
  }

  end(): void {
    if (this.launch) this.nextStamp = this.library.end_launch();
    this.launch = undefined;
    // From here on the edges that were reported count as present, and so have no further consequences.
    if (this.actor && this.missedEdges.size > 0) this.order.follow(this.actor, [...this.missedEdges]);
    this.missedEdges.clear();
    this.takeCounts();
    this.open.clear();
    this.library.clear_reports();
  }

  /** Whoever is running should have been ordered after `earlier`, or after the host. */
  noteConflict(earlier: Actor | undefined): void {
    if (earlier && this.actor) this.missedEdges.add(earlier);
    else this.lacksWait = true;
  }

  addHostSite(location: SourceLocation): number {
    return this.hostSites.length < MOST_SITES ? this.hostSites.push(location) : 0;
  }

  /** The line of the user's call that led to the running import. */
  get caller(): SourceLocation | undefined {
    return this.hostSites[this.library.calling_site() - 1];
  }

  party(site: number, use: number, { command, sites } = this.script): Party {
    return { command, use, location: sites[site - 1] ?? command?.location };
  }

  takeReport(address: number): void {
    const report = readReport(this.memory, address);
    const otherScript = report.otherStamp > 0 ? this.order.turnAt(report.otherStamp, this.actor).detail : this.script;
    const incident = incidentOf({
      report,
      party: this.party(report.site, report.use),
      other: this.party(report.otherSite, report.otherUse, otherScript),
      memory: this.memories.withId(report.region),
      usedAt: this.script.sites[report.usedAt - 1],
      launch: this.launch,
    });
    if (report.problem === 'device-memory') this.lacksWait = true;
    this.open.set(address, { occurrence: this.log.add(incident), taken: 0 });
    this.tick();
  }

  add(incident: Incident): void {
    this.log.add(incident).count++;
    this.tick();
  }

  /** A new finding is shown at once, since what follows it may never end. */
  tick(fraction?: number): void {
    const [at, { variety }] = [performance.now(), this.log];
    if (at - this.shown.at < PROGRESS_MS && variety === this.shown.variety) return;
    this.takeCounts();
    this.show({ ...this.done, fraction, findings: this.log.diagnostics() });
    this.shown = { at: performance.now(), variety };
  }

  private takeCounts(): void {
    for (const [address, entry] of this.open) {
      const { count } = readReport(this.memory, address);
      entry.occurrence.count += count - entry.taken;
      entry.taken = count;
    }
  }
}
