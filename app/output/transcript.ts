/** Who wrote a piece of the output. */
export type Voice = 'stdout' | 'stderr' | 'compiler' | 'syclpad';

export interface Passage {
  readonly voice: Voice;
  readonly text: string;
}

export interface Transcript {
  readonly passages: readonly Passage[];
  /** Earlier output is left out. */
  readonly isCut: boolean;
}

interface Limit {
  readonly lines: number;
  readonly characters: number;
  readonly passages: number;
}

/** A running program's output is laid out many times a second, so less of it is shown than at the end. */
const RECENT: Limit = { lines: 500, characters: 40_000, passages: 500 };
export const KEPT: Limit = { lines: 20_000, characters: 1_000_000, passages: 10_000 };

/** The end of a run's output, in bounded memory however much is printed. */
export class TranscriptBuffer {
  private passages: Passage[] = [];
  private isCut = false;
  private appendedSinceTrim = 0;

  append(voice: Voice, text: string): void {
    if (text === '') return;
    const last = this.passages.at(-1);
    if (last?.voice === voice) this.passages[this.passages.length - 1] = { voice, text: last.text + text };
    else this.passages.push({ voice, text });

    this.appendedSinceTrim += text.length;
    if (this.appendedSinceTrim > KEPT.characters) {
      const { passages, isCut } = this.all();
      this.passages = [...passages];
      this.isCut = isCut;
      this.appendedSinceTrim = 0;
    }
  }

  /** Appends text that starts on a line of its own and ends its last line. */
  appendLines(voice: Voice, text: string): void {
    if (text === '') return;
    const last = this.passages.at(-1);
    if (last && !last.text.endsWith('\n')) this.append(last.voice, '\n');
    this.append(voice, text.endsWith('\n') ? text : `${text}\n`);
  }

  recent(): Transcript {
    return this.tail(RECENT);
  }

  all(): Transcript {
    return this.tail(KEPT);
  }

  private tail(limit: Limit): Transcript {
    const kept: Passage[] = [];
    let { lines, characters } = limit;
    let isCut = this.isCut || this.passages.length > limit.passages;
    for (const { voice, text } of this.passages.slice(-limit.passages).reverse()) {
      const floor = Math.max(text.length - characters, 0);
      let start = text.length;
      while (start > floor && !(text[start - 1] === '\n' && lines-- === 0)) start--;
      if (start < text.length) kept.push({ voice, text: text.slice(start) });
      characters -= text.length;
      if (start > 0) {
        isCut = true;
        break;
      }
    }
    return { passages: kept.reverse(), isCut };
  }
}
