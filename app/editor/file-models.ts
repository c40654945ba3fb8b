import { editor, Range, Uri } from 'monaco-editor/editor';
import type { ProjectFile } from '../../engine/project/project.ts';
import { isCodeName } from '../../engine/source/file-kinds.ts';

interface Held {
  readonly model: editor.ITextModel;
  /** As the project has it. A model evens out line endings, and drops a byte-order mark. */
  text: string;
}

/** One Monaco model for each file, so that each keeps its own undo history and markers. */
export class FileModels {
  private readonly held = new Map<string, Held>();
  private updating = false;

  constructor(private readonly onEdit: (name: string, text: string) => void) {}

  get(name: string): editor.ITextModel | undefined {
    return this.held.get(name)?.model;
  }

  all(): editor.ITextModel[] {
    return Array.from(this.held.values(), ({ model }) => model);
  }

  /** Makes the models match these files. A change to a text can be undone in the editor. */
  update(files: readonly ProjectFile[]): void {
    const names = new Set(files.map(({ name }) => name));
    for (const [name, { model }] of this.held) {
      if (names.has(name)) continue;
      model.dispose();
      this.held.delete(name);
    }
    this.updating = true;
    for (const file of files) {
      const held = this.held.get(file.name);
      if (!held) this.held.set(file.name, this.create(file));
      else if (held.text !== file.text) replaceText(held.model, (held.text = file.text));
    }
    this.updating = false;
  }

  private create({ name, text }: ProjectFile): Held {
    const held = { text, model: editor.createModel(text, isCodeName(name) ? 'cpp' : 'plaintext', Uri.file(name)) };
    held.model.onDidChangeContent(() => {
      if (!this.updating) this.onEdit(name, (held.text = held.model.getValue()));
    });
    return held;
  }
}

/** Leaves the common start and end alone, and with them the cursor. */
function replaceText(model: editor.ITextModel, wanted: string): void {
  const shown = model.getValue();
  const text = wanted.replace(/^\ufeff/, '').replace(/\r\n|\r|\n/g, model.getEOL());
  const shorter = Math.min(shown.length, text.length);
  let start = 0;
  let end = 0;
  while (start < shorter && shown[start] === text[start]) start++;
  while (start + end < shorter && shown.at(-1 - end) === text.at(-1 - end)) end++;
  // Whole lines, so that no edit splits a line ending or a surrogate pair.
  const from = { lineNumber: model.getPositionAt(start).lineNumber, column: 1 };
  const { lineNumber } = model.getPositionAt(shown.length - end);
  const to = { lineNumber, column: model.getLineMaxColumn(lineNumber) };
  const replacement = text.slice(model.getOffsetAt(from), text.length - (shown.length - model.getOffsetAt(to)));
  model.pushStackElement();
  model.pushEditOperations(null, [{ range: Range.fromPositions(from, to), text: replacement }], () => null);
  model.pushStackElement();
}
