/** What clang can tell the editor about a file as it is being typed. */
import { setUpParsing } from '../compile/parsing.ts';
import { surveySource } from '../compile/source-survey.ts';
import type { Diagnostic } from '../diagnostic.ts';
import type { Driver } from '../driver/build.ts';
import { encodeText } from '../formats/bytes.ts';
import { contentsOf, type Project } from '../project/project.ts';
import { memoryFiles, resolvePath } from '../toolchain/files.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { readSuggestions, type Suggestions } from './completion-output.ts';
import { spellOutAuto } from './generic-lambdas.ts';
import { identifiersIn } from './source-text.ts';
import { findUnit, type Unit } from './unit.ts';

export interface AssistRequest extends Pick<Project, 'command' | 'files' | 'dataFiles'> {
  /** The name of the file that is asked about. */
  readonly file: string;
}

export class Assistant {
  constructor(
    private readonly toolchain: Toolchain,
    /** That of the user's builds, which then need not repeat the front end's work. */
    private readonly driver: Driver,
  ) {}

  /** Builds the precompiled header that the file needs, if it is not there. No later step is that slow. */
  async prepare(request: AssistRequest): Promise<void> {
    await this.parsing(unitOf(request));
  }

  /** Those of the whole translation unit, with the restrictions on its kernels. */
  async diagnose(request: AssistRequest): Promise<Diagnostic[]> {
    const { words, files } = unitOf(request);
    const { diagnostics } = await this.driver.build([...words, '-fsyntax-only'], files);
    return diagnostics.filter(({ locations }) => locations.length > 0);
  }

  /** `offset` counts UTF-16 code units, and is at the start of a word or an argument. */
  async suggest(request: AssistRequest, offset: number): Promise<Suggestions> {
    const typed = request.files.find(({ name }) => name === request.file)?.text ?? '';
    const before = spellOutAuto(typed.slice(0, offset));
    const edited = { name: request.file, text: before + typed.slice(offset) };
    const unit = unitOf({
      ...request,
      files: request.files.map((file) => (file.name === edited.name ? edited : file)),
    });

    const lines = before.split(/\r\n|\r|\n/);
    const path = resolvePath(unit.files.workingDirectory, request.file);
    const place = `${path}:${lines.length}:${encodeText(lines.at(-1) ?? '').length + 1}`;
    const { args, inputs } = await this.parsing(unit);
    const { messages } = await this.toolchain.run(
      [
        ...args,
        ...unit.command.frontEndFlags,
        ...['-fsyntax-only', '-w', '-ferror-limit', '0', '-code-completion-macros', '-code-completion-brief-comments'],
        ...[`-code-completion-at=${place}`, '-x', unit.source.language, unit.source.name],
      ],
      inputs,
    );
    return readSuggestions(messages, identifiersIn(request.files.map(({ text }) => text).join('\n')));
  }

  private parsing({ source: { name, language }, command, files }: Unit): ReturnType<typeof setUpParsing> {
    const options = { language, standard: command.standards[language] };
    return setUpParsing(
      { toolchain: this.toolchain, files },
      options,
      surveySource(files, name, command.frontEndFlags),
    );
  }
}

function unitOf(request: AssistRequest): Unit {
  return findUnit(request.command, memoryFiles(contentsOf(request)), request.file);
}
