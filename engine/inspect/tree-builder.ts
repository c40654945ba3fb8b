/** How the parsers of `describe/` grow the tree, within the limits, and go on after damage. */
import { DiagnosticError } from '../diagnostic.ts';
import { ByteReader, DamageError, type Span } from '../formats/bytes.ts';
import { type Compression, decompress } from '../formats/decompress.ts';
import type { Struct } from '../formats/struct.ts';
import { printable } from '../printable.ts';
import { mebibytes } from '../sizes.ts';
import { spacedName, valueText } from './field-text.ts';
import { INSPECT_LIMITS, limitError } from './limits.ts';
import { type Field, type FileNode, lengthOf, type NodeFacts, type NodeKind, type Problem } from './tree.ts';

/** Small files are mostly tables, which are read more often than code. */
const SPARE_BYTES = 1 << 20;

/** What the parts of one file share. */
export class Survey {
  readonly decompressed: Uint8Array[] = [];
  readonly problems: (Omit<Problem, 'node'> & { readonly part: Part })[] = [];
  private parts = 0;
  private bytesRead = 0;
  private decompressedBytes = 0;

  constructor(private readonly file: ByteReader) {}

  countPart(): void {
    if (++this.parts > INSPECT_LIMITS.parts) throw this.exceeded(`it has more than ${INSPECT_LIMITS.parts} parts`);
  }

  countBytes(bytes: number): void {
    this.bytesRead += bytes;
    const allowed = INSPECT_LIMITS.passes * (this.file.end + this.decompressedBytes + SPARE_BYTES);
    if (this.bytesRead > allowed) throw this.exceeded('its parts refer to the same bytes over and over');
  }

  decompress(method: Compression, data: ByteReader, size: number): ByteReader {
    if (this.decompressedBytes + size > INSPECT_LIMITS.decompressedBytes) {
      throw this.exceeded(
        `at offset ${data.start} it decompresses to more than ${mebibytes(INSPECT_LIMITS.decompressedBytes)}`,
      );
    }
    this.decompressedBytes += size;
    const bytes = decompress(method, data, size);
    const name = `the data decompressed from offset ${data.start} of ${data.fileName}`;
    return new ByteReader(bytes, name, 0, this.decompressed.push(bytes));
  }

  exceeded(reason: string): DiagnosticError {
    return limitError(`${this.file.fileName} is not read to its end: ${reason}`);
  }
}

/** A node while it is being read. */
export class Part {
  readonly facts: NodeFacts;
  readonly children: Part[] = [];
  private readonly fields: Field[] = [];

  constructor(
    readonly survey: Survey,
    readonly kind: NodeKind,
    readonly label: string,
    span: Span,
    private readonly parent?: Part,
  ) {
    this.facts = { span: plainSpan(span) };
    survey.countPart();
    survey.countBytes(label.length);
  }

  /** The containers that it lies in, itself included. */
  get nesting(): number {
    return (this.parent?.nesting ?? 0) + (this.facts.content ? 1 : 0);
  }

  add(kind: NodeKind, label: string, span: Span, facts: Partial<NodeFacts> = {}): Part {
    const child = new Part(this.survey, kind, label, span, this);
    this.children.push(child);
    return child.learn(facts);
  }

  learn(facts: Partial<NodeFacts>): this {
    Object.assign(this.facts, facts);
    return this;
  }

  /** Widens the node's bytes to take in `span`. */
  cover({ space, start, end }: Span): void {
    const { span } = this.facts;
    this.facts.span = { space, start: Math.min(span.start, start), end: Math.max(span.end, end) };
  }

  field(name: string, span: Span, value: string, meaning: string, pointsTo?: number): this {
    this.survey.countPart();
    this.survey.countBytes(lengthOf(span));
    this.fields.push({ name, span: plainSpan(span), value: printable(value), meaning, pointsTo });
    return this;
  }

  /** `offsetBehind` gives the offset that a pointer leads to. */
  struct({ layout, bytes }: Struct, offsetBehind?: (pointer: string) => number | undefined): this {
    for (const { name, offset, size, meaning, notation } of layout.fields) {
      const field = bytes.partAt(offset, size, name);
      const pointsTo = notation === 'pointer' ? offsetBehind?.(name) : undefined;
      this.field(spacedName(name), field, valueText(field, notation), meaning, pointsTo);
    }
    return this;
  }

  /** Damage that `read` meets is recorded, and the rest of the file is still read. A limit ends it all. */
  attempt(read: () => void): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof DiagnosticError) || error.diagnostics.some(({ kind }) => kind === 'limit')) throw error;
      this.report(error);
      if (this.survey.problems.length >= INSPECT_LIMITS.problems)
        throw this.survey.exceeded('it has too many problems');
    }
  }

  report(error: DiagnosticError): void {
    const at = error instanceof DamageError ? error.at : undefined;
    for (const { kind, message } of error.diagnostics) {
      this.survey.problems.push({ kind, message: printable(message), at, part: this });
    }
  }

  /** Numbers the nodes, and notes each in `ids`. */
  finish(ids: Map<Part, number>): FileNode {
    const id = ids.size;
    ids.set(this, id);
    const { kind, label, fields, facts } = this;
    const children = this.children.map((child) => child.finish(ids));
    return {
      id,
      kind,
      label: printable(label),
      ...facts,
      summary: facts.summary && printable(facts.summary),
      fields,
      children,
    };
  }
}

/** A reader is a span too, but it would take the whole file along to the page. */
export function plainSpan({ space, start, end }: Span): Span {
  return { space, start, end };
}
