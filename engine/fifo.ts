/** A first-in, first-out list whose cost does not grow with its length, as that of `Array.shift` does. */
export class Fifo<T> {
  private first?: Link<T>;
  private last?: Link<T>;

  push(item: T): void {
    const link = { item, next: undefined };
    if (this.last) this.last.next = link;
    else this.first = link;
    this.last = link;
  }

  peek(): T | undefined {
    return this.first?.item;
  }

  shift(): T | undefined {
    const { first } = this;
    this.first = first?.next;
    if (!this.first) this.last = undefined;
    return first?.item;
  }
}

interface Link<T> {
  readonly item: T;
  next: Link<T> | undefined;
}
