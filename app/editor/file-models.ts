import { editor, Uri } from 'monaco-editor/editor';
import type { ProjectFile } from '../../engine/project/project.ts';

const SOURCE_NAME = /\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl|ipp|tpp)$/i;

/** One Monaco model for each file, so that each keeps its own undo history and markers. */
export class FileModels {
  private readonly models = new Map<string, editor.ITextModel>();
  private updating = false;

  constructor(private readonly onEdit: (name: string, text: string) => void) {}

  get(name: string): editor.ITextModel | undefined {
    return this.models.get(name);
  }

  entries(): Iterable<[string, editor.ITextModel]> {
    return this.models;
  }

  /** Makes the models match these files. */
  update(files: readonly ProjectFile[]): void {
    for (const [name, model] of this.models) {
      if (files.some((file) => file.name === name)) continue;
      model.dispose();
      this.models.delete(name);
    }
    this.updating = true;
    for (const file of files) {
      const model = this.models.get(file.name);
      if (!model) this.models.set(file.name, this.create(file));
      else if (model.getValue() !== file.text) model.setValue(file.text);
    }
    this.updating = false;
  }

  private create({ name, text }: ProjectFile): editor.ITextModel {
    const model = editor.createModel(text, SOURCE_NAME.test(name) ? 'cpp' : 'plaintext', Uri.file(name));
    model.onDidChangeContent(() => {
      if (!this.updating) this.onEdit(name, model.getValue());
    });
    return model;
  }
}
