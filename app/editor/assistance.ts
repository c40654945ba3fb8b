/** Completion, signature help and hover help, for the project's own files. */
import { languages, Range, type CancellationToken, type editor, type IDisposable } from 'monaco-editor/editor';
import type { Completion, Signature, Suggestions } from '../../engine/assist/completion-output.ts';
import { HelpFinder, signaturesOf, type Help } from '../../engine/assist/help.ts';
import { callAround, isInCode } from '../../engine/assist/source-text.ts';
import { compiler } from '../state/compiler.ts';
import { useProject } from '../state/project.ts';

const PROJECT_FILES = { language: 'cpp', scheme: 'file' };
const MAX_OVERLOADS_SHOWN = 6;
/** A fast typist is past the word by then, and the compiler has been spared. */
const PAUSE_MS = 60;

const { CompletionItemKind: Kind } = languages;
const KINDS = {
  function: Kind.Function,
  variable: Kind.Variable,
  type: Kind.Class,
  namespace: Kind.Module,
  keyword: Kind.Keyword,
  macro: Kind.Constant,
};

export function provideAssistance(): IDisposable[] {
  return [
    languages.registerCompletionItemProvider(PROJECT_FILES, completions),
    languages.registerSignatureHelpProvider(PROJECT_FILES, signatureHelp()),
    languages.registerHoverProvider(PROJECT_FILES, hover),
  ];
}

const completions: languages.CompletionItemProvider = {
  triggerCharacters: ['.', ':', '>'],
  async provideCompletionItems(model, position, { triggerCharacter }, token) {
    const { lineNumber, column } = position;
    const { startColumn } = model.getWordUntilPosition(position);
    const line = model.getLineContent(lineNumber).slice(0, startColumn - 1);
    const start = model.getOffsetAt({ lineNumber, column: startColumn });
    const isFalseTrigger = triggerCharacter !== undefined && !/(\.|->|::)$/.test(line);
    const isNumberOrPath = /\b\d+\.$|^\s*#\s*include/.test(line);
    if (isFalseTrigger || isNumberOrPath || !isInCode(model.getValue(), start)) return undefined;

    const finder = helpFinder(model);
    const range = new Range(lineNumber, startColumn, lineNumber, column);
    const found = await suggest(model, start, token);
    // After `object.`, clang offers the object's own class as a qualifier.
    const isMember = /(\.|->)\s*$/.test(line);
    const offered = found?.completions.filter(({ kind }) => !(isMember && kind === 'namespace'));
    return offered && { suggestions: offered.map((item) => toItem(item, finder.for(item.name, start), range)) };
  },
};

function toItem(completion: Completion, help: Help | undefined, range: Range): languages.CompletionItem {
  const { name, kind, comment, isFamiliar } = completion;
  const declarations = help?.isVariadic ? help.forms : completion.declarations;
  const rank = isFamiliar ? 0 : help ? 1 : kind === 'macro' ? 3 : 2;
  const code = declarations.length > 0 ? declarations : (help?.forms ?? []);
  return {
    label: { label: name, detail: /\(.*/.exec(declarations[0] ?? '')?.[0] },
    kind: KINDS[kind],
    insertText: name,
    sortText: `${rank}${name}`,
    detail: code.slice(0, MAX_OVERLOADS_SHOWN).join('\n'),
    // A comment is the user's text, and not Markdown.
    documentation: help ? { value: help.text } : comment,
    range,
  };
}

function signatureHelp(): languages.SignatureHelpProvider {
  // Monaco asks at every key, and the answer changes only with the argument.
  let last: { readonly before: string; readonly signatures: readonly Signature[] } | undefined;
  return {
    signatureHelpTriggerCharacters: ['(', '{', ','],
    async provideSignatureHelp(model, position, token) {
      const text = model.getValue();
      const call = callAround(text, model.getOffsetAt(position));
      if (!call) return undefined;
      const help = helpFinder(model).forCall(call.nameEnd);
      const before = text.slice(0, call.argumentStart);
      if (last?.before !== before) {
        const found = help?.isVariadic ? undefined : await suggest(model, call.argumentStart, token);
        if (token.isCancellationRequested) return undefined;
        // clang has nothing to say after an argument with an error in it.
        const isKnown = found !== undefined && found.signatures.length > 0;
        last = { before, signatures: isKnown ? found.signatures : help ? signaturesOf(help, call.argument) : [] };
      }
      const signatures = last.signatures.map(({ label, active }) => ({
        label,
        parameters: active ? [{ label: [active[0], active[1]] as [number, number] }] : [],
        documentation: help && { value: help.text },
      }));
      const fitting = signatures.findIndex(({ parameters }) => parameters.length > 0);
      const value = { signatures, activeSignature: Math.max(fitting, 0), activeParameter: 0 };
      return signatures.length > 0 ? { value, dispose: () => undefined } : undefined;
    },
  };
}

const hover: languages.HoverProvider = {
  provideHover(model, position) {
    const word = model.getWordAtPosition(position);
    if (!word) return undefined;
    const range = new Range(position.lineNumber, word.startColumn, position.lineNumber, word.endColumn);
    const help = helpFinder(model).at(model.getOffsetAt(range.getEndPosition()));
    return (
      help && {
        range,
        contents: [
          { value: ['```cpp', ...help.forms, '```'].join('\n') },
          { value: `**\`${help.title}\`**: ${help.text}` },
        ],
      }
    );
  },
};

async function suggest(
  model: editor.ITextModel,
  offset: number,
  token: CancellationToken,
): Promise<Suggestions | undefined> {
  const { command, files, dataFiles } = useProject.getState().project;
  const file = fileOf(model);
  // The offset is into the model's text, whose line endings may differ from the project's.
  const shown = files.map((other) => (other.name === file ? { name: file, text: model.getValue() } : other));
  const cancelling = new AbortController();
  token.onCancellationRequested(() => cancelling.abort());
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  return compiler.suggest({ command, files: shown, dataFiles, file }, offset, cancelling.signal);
}

function helpFinder(model: editor.ITextModel): HelpFinder {
  const texts = useProject.getState().project.files.map(({ text }) => text);
  return new HelpFinder(model.getValue(), texts);
}

function fileOf({ uri }: editor.ITextModel): string {
  return uri.path.slice(1);
}
