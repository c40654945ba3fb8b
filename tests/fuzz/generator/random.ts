/** A choice's weight, or false where it is not legal, and what it makes. */
export type Options<T> = Record<string, readonly [number | false, () => T]>;

/** Everything that a seed decides. */
export class Random {
  #state: number;
  readonly #favour = new Map<string, number>();

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x2545f491);
  }

  /** From 0 up to `bound`, which is at most 2^32. */
  below(bound: number) {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    for (const factor of [0x85ebca6b, 0xc2b2ae35]) bits = Math.imul(bits ^ (bits >>> 15), factor);
    return ((bits ^ (bits >>> 16)) >>> 0) % bound;
  }

  between(least: number, most: number) {
    return least + this.below(most - least + 1);
  }

  chance(probability: number) {
    return this.below(1000) < probability * 1000;
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)];
  }

  several<T>(least: number, most: number, make: (index: number) => T) {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  /** Each seed all but drops some options and favours others, since a fault often needs one feature many times. */
  choose<T>(options: Options<T>) {
    const weighted = Object.entries(options).map(([name, [weight, make]]) => {
      if (!this.#favour.has(name)) this.#favour.set(name, this.pick([1, 30, 30, 100]));
      return { weight: Number(weight) * this.#favour.get(name), make };
    });
    let left = this.below(weighted.reduce((total, { weight }) => total + weight, 0));
    return weighted.find(({ weight }) => (left -= weight) < 0).make();
  }
}
