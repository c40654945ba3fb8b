import { editor, Range, type IDisposable } from 'monaco-editor/editor';
import { sameLine, useLinks, type LineMap, type Pointer, type SourceLine } from './links.ts';
import './links.css';

/** As many as `links.css` has. */
const TINTS = 7;
const LIT: editor.IModelDecorationOptions = {
  isWholeLine: true,
  className: 'line-lit',
  linesDecorationsClassName: 'line-lit-bar',
  overviewRuler: { color: '#7c88f099', position: editor.OverviewRulerLane.Full },
};

/** Tints an editor's lines by their source line, and lights those that the user points at, here or in another editor. */
export class LinkedEditor {
  private lines: LineMap = new Map();
  private readonly tinted: editor.IEditorDecorationsCollection;
  private readonly lit: editor.IEditorDecorationsCollection;
  private readonly subscriptions: IDisposable[];

  /** `sourceAt` is for an editor whose cursor counts even where it has no links. */
  constructor(
    private readonly view: editor.ICodeEditor,
    sourceAt = (lineNumber: number): SourceLine | undefined => this.lines.get(lineNumber),
  ) {
    this.tinted = view.createDecorationsCollection();
    this.lit = view.createDecorationsCollection();
    const unsubscribe = useLinks.subscribe(({ cursor, hover }, before) => {
      if (cursor === before.cursor && hover === before.hover) return;
      this.light();
      // When the mouse leaves a line, the view stays where it is rather than jump back to the cursor's.
      const moved = cursor === before.cursor ? hover : cursor;
      if (moved && moved.editorId !== view.getId()) this.reveal(this.linesOf(moved));
    });
    this.subscriptions = [
      { dispose: unsubscribe },
      view.onMouseMove(({ target: { position } }) => this.hoverOver(this.lines.get(position?.lineNumber ?? 0))),
      view.onMouseLeave(() => this.hoverOver(undefined)),
      view.onDidChangeCursorPosition(({ position, reason }) => {
        // The text is replaced when another project opens.
        if (reason === editor.CursorChangeReason.ContentFlush) useLinks.setState({ cursor: undefined });
        else if (view.hasTextFocus())
          useLinks.setState({ cursor: this.pointerAt(sourceAt(position.lineNumber)), hover: undefined });
      }),
    ];
  }

  show(lines: LineMap): void {
    this.lines = lines;
    this.tinted.set(
      Array.from(lines, ([lineNumber, { line }]) =>
        decorate(lineNumber, { isWholeLine: true, className: `line-tint line-tint-${line % TINTS}` }),
      ),
    );
    this.light();
  }

  /** Scrolls to the cursor's lines, or else past the preamble to the first line that has a source. */
  revealStart(): void {
    const atCursor = this.linesOf(useLinks.getState().cursor);
    this.reveal(atCursor.length > 0 ? atCursor : [...this.lines.keys()]);
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private pointerAt(source: SourceLine | undefined): Pointer | undefined {
    return source && { ...source, editorId: this.view.getId() };
  }

  private hoverOver(source: SourceLine | undefined): void {
    if (!sameLine(source, useLinks.getState().hover)) useLinks.setState({ hover: this.pointerAt(source) });
  }

  private linesOf(wanted: SourceLine | undefined): number[] {
    return Array.from(this.lines).flatMap(([lineNumber, source]) => (sameLine(source, wanted) ? lineNumber : []));
  }

  private light(): void {
    const { hover, cursor } = useLinks.getState();
    this.lit.set(this.linesOf(hover ?? cursor).map((lineNumber) => decorate(lineNumber, LIT)));
  }

  private reveal(lineNumbers: readonly number[]): void {
    const [first] = lineNumbers;
    const isInSight = this.view
      .getVisibleRanges()
      .some((range) => lineNumbers.some((each) => range.startLineNumber <= each && each <= range.endLineNumber));
    if (first !== undefined && !isInSight) this.view.revealLineNearTop(first, editor.ScrollType.Immediate);
  }
}

function decorate(lineNumber: number, options: editor.IModelDecorationOptions): editor.IModelDeltaDecoration {
  return { range: new Range(lineNumber, 1, lineNumber, 1), options };
}
