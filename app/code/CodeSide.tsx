import { Binary, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { textOf, type Listing } from '../../engine/codegen/listing.ts';
import type { CodeLanguage } from '../../engine/inspect/kernel-code.ts';
import type { BuiltProgram, KernelSummary } from '../../workers/browser/compiler-protocol.ts';
import type { ProjectFile } from '../../engine/project/project.ts';
import { download } from '../ui/download.ts';
import { Empty } from '../ui/Empty.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { CodeView } from './CodeView.tsx';
import { LanguagePicker } from './LanguagePicker.tsx';
import { LANGUAGES } from './languages.ts';
import { useKernelCode } from './use-kernel-code.ts';

const NO_LINES: Listing = [];

interface Props {
  readonly program: BuiltProgram;
  readonly kernel: KernelSummary;
  readonly sources: readonly ProjectFile[];
  readonly language: CodeLanguage;
  readonly onLanguage: (language: CodeLanguage) => void;
  /** The pane's own controls, which share this side's bar. */
  readonly before?: ReactNode;
  readonly after?: ReactNode;
}

/** A kernel in one language. */
export function CodeSide({ program, kernel, sources, language, onLanguage, before, after }: Props): ReactNode {
  const { title, extension, binaryExtension } = LANGUAGES[language];
  const { code, failure } = useKernelCode(program, kernel, language);
  const stem = kernel.label.replace(/\W+/g, '-');
  return (
    <section className="code-side" aria-label={title} aria-busy={!code && failure === undefined}>
      <div className="code-controls">
        {before}
        <LanguagePicker language={language} onLanguage={onLanguage} />
        <span className="spacer" />
        {binaryExtension !== undefined && (
          <IconButton
            icon={Binary}
            label={`Download the .${binaryExtension} binary`}
            disabled={!code?.binary}
            onClick={() => code?.binary && download(`${stem}.${binaryExtension}`, code.binary)}
          />
        )}
        <IconButton
          icon={Download}
          label="Download this code"
          disabled={!code}
          onClick={() => code && download(`${stem}.${extension}`, textOf(code.listing))}
        />
        {after}
      </div>
      <div className="fill">
        {failure === undefined ? (
          <CodeView listing={code?.listing ?? NO_LINES} language={LANGUAGES[language]} sources={sources} />
        ) : (
          <Empty title={`No ${title} for this kernel`}>{failure}</Empty>
        )}
      </div>
      {failure === undefined && (
        <p className="code-caption muted" title={code?.caption}>
          {code?.caption ?? 'Generating…'}
        </p>
      )}
    </section>
  );
}
