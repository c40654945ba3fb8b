import { DiagnosticError, type SourceLocation } from '../../diagnostic.ts';

const TOKEN = /[@%!c]?"[^"]*"|[@%!#]?[\w.$+-]+|\S/g;

/** A cursor over one line of LLVM IR. */
export class Tokens {
  private readonly tokens: string[];
  private position = 0;

  constructor(private readonly line: string) {
    const tokens: string[] = line.match(TOKEN) ?? [];
    const comment = tokens.indexOf(';');
    this.tokens = comment < 0 ? tokens : tokens.slice(0, comment);
  }

  /** Empty past the end. */
  peek(ahead = 0): string {
    return this.tokens[this.position + ahead] ?? '';
  }

  next(): string {
    if (this.position >= this.tokens.length) throw this.error('more');
    return this.tokens[this.position++] ?? '';
  }

  accept(token: string): boolean {
    if (this.peek() !== token) return false;
    this.position++;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw this.error(`'${token}'`);
  }

  number(): number {
    if (!/^\d+$/.test(this.peek())) throw this.error('a number');
    return Number(this.next());
  }

  /** Takes every next token that is one of `words`. */
  words(words: ReadonlySet<string>): string[] {
    const taken: string[] = [];
    while (words.has(this.peek())) taken.push(this.next());
    return taken;
  }

  /** Items separated by commas, up to and including `close`. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.accept(close)) {
      if (items.length > 0) this.expect(',');
      items.push(item());
    }
    return items;
  }

  /** Passes over attributes until `stops` holds, and gives the `align` among them. */
  skipAttributes(stops: (token: string) => boolean): number | undefined {
    let align: number | undefined;
    while (!stops(this.peek())) {
      if (this.next() === 'align') align = this.number();
      for (let depth = Number(this.accept('(')); depth > 0;) {
        const token = this.next();
        depth += token === '(' ? 1 : token === ')' ? -1 : 0;
      }
    }
    return align;
  }

  error(expected: string): IrSyntaxError {
    return new IrSyntaxError(`expected ${expected} but found '${this.peek()}' in "${this.line.trim().slice(0, 200)}"`);
  }
}

/** The text is not kernel IR: it is damaged, or uses a part of LLVM that device code cannot. */
export class IrSyntaxError extends DiagnosticError {
  constructor(
    readonly reason: string,
    location?: SourceLocation,
  ) {
    const message = `this cannot be compiled for a device: ${reason}`;
    super([{ severity: 'error', kind: 'unsupported', message, locations: location ? [location] : [] }]);
  }
}
