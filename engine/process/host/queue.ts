/** A first-in, first-out list whose cost does not grow with its length, as that of `Array.shift` does. */
export class Queue<T> {
  private incoming: T[] = [];
  private outgoing: T[] = [];

  push(item: T): void {
    this.incoming.push(item);
  }

  peek(): T | undefined {
    return this.outgoing.at(-1) ?? this.incoming[0];
  }

  shift(): T | undefined {
    if (this.outgoing.length === 0) [this.incoming, this.outgoing] = [this.outgoing, this.incoming.reverse()];
    return this.outgoing.pop();
  }
}
