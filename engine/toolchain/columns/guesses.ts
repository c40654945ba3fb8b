/**
 * A large number in a precompiled header is a source location or the id of a declaration or a type, and lies near an
 * earlier one of its sort. A column says which of the guesses is nearest, and then holds the difference.
 */
const RECENT = 8;
/** The recent numbers, and the one at the same place in the column's last record. */
export const GUESSES = RECENT + 1;
const PLACES = 256;
/** A number this near to a recent one is taken to be of its sort, and replaces it. */
const NEAR = 2000;

export class Guesses {
  private readonly recent = new Int32Array(RECENT);

  /** The numbers that one column last had, by place. */
  static forColumn(): Int32Array {
    return new Int32Array(PLACES);
  }

  at(guess: number, last: Int32Array, place: number): number {
    return (guess < RECENT ? this.recent[guess] : last[place % PLACES]) ?? 0;
  }

  /** Gives the number. */
  learn(guess: number, difference: number, last: Int32Array, place: number): number {
    const { recent } = this;
    const value = (this.at(guess, last, place) + difference) | 0;
    const replaced = guess < RECENT && Math.abs(difference) < NEAR ? guess : RECENT - 1;
    for (let index = replaced; index > 0; index--) recent[index] = recent[index - 1] ?? 0;
    return (recent[0] = last[place % PLACES] = value);
  }
}
