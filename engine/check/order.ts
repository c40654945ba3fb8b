/**
 * SYCL's happens-before order among commands and the host. It comes from edges and waits alone, never from when
 * something ran.
 *
 * Commands lie on chains, and each knows the latest command of every other chain that precedes it. What the host had
 * waited for is left out of that, so the knowledge stays small.
 */
import { present } from '../expect.ts';
import { getOrAdd } from '../get-or-add.ts';

/** A command. Moments are counts of turns. */
export class Actor {
  /** When the host came to know that it had completed. */
  seenAt = Infinity;
  chain: Actor = this;
  position = 0;
  hasHeir = false;
  /** By chain. Absent until all that it follows has run; shared, and so never changed. */
  clock?: ReadonlyMap<Actor, Actor>;

  constructor(
    readonly id: number,
    public predecessors: Actor[],
    /** The host's turns before this one precede it. */
    public hostUpTo: number,
    /** All turns before this one precede it. */
    public floor: number,
  ) {}
}

/** A stretch of stamps, from `first` up to the next turn's. The host's has no actor. */
export interface Turn<Detail> {
  readonly first: number;
  readonly actor: Actor | undefined;
  readonly detail: Detail;
}

export class Order<Detail> {
  private readonly turns: Turn<Detail>[] = [];
  private readonly actors = new Map<number, Actor>();
  /** By queue. */
  private readonly unseen = new Map<number, Actor[]>();
  private hostFloor = 0;

  /** `by` is the host task that submits it, if the host's own code does not. */
  submit(id: number, after: readonly number[], queue: number | undefined, by?: Actor): Actor {
    const predecessors = [...new Set(after)].flatMap((earlier) => this.actors.get(earlier) ?? []);
    const actor = new Actor(id, by ? [...predecessors, by] : predecessors, this.turns.length, this.hostFloor);
    this.actors.set(id, actor);
    if (queue !== undefined) getOrAdd(this.unseen, queue, () => []).push(actor);
    return actor;
  }

  actor(id: number): Actor | undefined {
    return this.actors.get(id);
  }

  /** Opens a turn, and gives the stamp below which everything precedes it. */
  begin(turn: Turn<Detail>): number {
    const { actor } = turn;
    if (actor) this.resolve(actor);
    let floor = actor?.floor ?? this.hostFloor;
    while (floor < this.turns.length && this.turnPrecedes(floor, actor)) floor++;
    if (actor) actor.floor = floor;
    else this.hostFloor = floor;
    this.turns.push(turn);
    return present(this.turns[floor]).first;
  }

  /** The turn that a stamp belongs to, and whether it precedes `later`. */
  turnAt(stamp: number, later: Actor | undefined): Turn<Detail> & { end: number; precedes: boolean } {
    let [low, high] = [0, this.turns.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (present(this.turns[middle]).first <= stamp) low = middle;
      else high = middle;
    }
    const turn = present(this.turns[low]);
    return { ...turn, end: this.turns[high]?.first ?? stamp + 1, precedes: this.turnPrecedes(low, later) };
  }

  /** Undefined stands for the host as it is now. */
  precedes(earlier: Actor, later: Actor | undefined): boolean {
    if (!later) return earlier.seenAt < Infinity;
    if (earlier.seenAt <= later.hostUpTo) return true;
    const latest = earlier.chain === later.chain ? later : later.clock?.get(earlier.chain);
    return latest !== undefined && earlier.position <= latest.position;
  }

  /** The host, or a host task, has waited for these. */
  awaited(actors: readonly Actor[], by: Actor | undefined): void {
    if (by) return this.follow(by, actors);
    const pending = [...actors];
    for (let actor = pending.pop(); actor; actor = pending.pop()) {
      if (actor.seenAt < Infinity) continue;
      actor.seenAt = this.turns.length;
      for (const earlier of actor.predecessors) pending.push(earlier);
    }
  }

  awaitedQueue(queue: number, by: Actor | undefined): void {
    this.awaited(this.unseen.get(queue) ?? [], by);
    if (!by) this.unseen.delete(queue);
  }

  /** What the host did while it held the accessor precedes the commands that waited for it. */
  endHostAccess(actor: Actor): void {
    actor.hostUpTo = this.turns.length;
    this.resolve(actor);
  }

  /** Takes a wait that the program left out as made, so that one mistake is reported as one kind. */
  supplyWait(): void {
    for (const [queue, actors] of this.unseen) {
      this.awaited(
        actors.filter(({ clock }) => clock),
        undefined,
      );
      this.unseen.set(
        queue,
        actors.filter(({ clock }) => !clock),
      );
    }
  }

  /** Adds edges to a command that has begun. */
  follow(actor: Actor, earlier: readonly Actor[]): void {
    for (const each of earlier) actor.predecessors.push(each);
    this.merge(actor, earlier);
  }

  resolve(actor: Actor): void {
    if (actor.clock) return;
    for (const earlier of actor.predecessors) this.resolve(earlier);
    const parent = actor.predecessors.findLast(({ hasHeir }) => !hasHeir);
    actor.clock = parent?.clock ?? new Map();
    if (parent) {
      parent.hasHeir = true;
      actor.chain = parent.chain;
      actor.position = parent.position + 1;
    }
    this.merge(actor, actor.predecessors);
  }

  private merge(actor: Actor, earlier: readonly Actor[]): void {
    for (const each of earlier) {
      this.resolve(each);
      actor.hostUpTo = Math.max(actor.hostUpTo, each.hostUpTo);
      actor.floor = Math.max(actor.floor, each.floor);
    }
    const news = earlier.filter((each) => !this.precedes(each, actor));
    if (news.length === 0) return;
    const clock = new Map<Actor, Actor>();
    const learn = (known: Actor): void => {
      if (known.seenAt > actor.hostUpTo && known.position > (clock.get(known.chain)?.position ?? -1))
        clock.set(known.chain, known);
    };
    news.forEach(learn);
    for (const each of [actor, ...news]) each.clock?.forEach(learn);
    actor.clock = clock;
  }

  private turnPrecedes(index: number, later: Actor | undefined): boolean {
    const { actor } = present(this.turns[index]);
    return actor ? this.precedes(actor, later) : !later || index < later.hostUpTo;
  }
}
