import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BuiltProgram, KernelSummary } from '../../workers/browser/compiler-protocol.ts';
import { useBuild } from '../state/build.ts';
import { chooseLanguage, showKernelCode, useView } from '../state/view.ts';
import { download } from '../ui/download.ts';
import { Empty } from '../ui/Empty.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { CodeView } from './CodeView.tsx';
import { LANGUAGE_IDS, LANGUAGES } from './languages.ts';
import { useKernelCode } from './use-kernel-code.ts';
import './code.css';

const LANGUAGE_TABS = LANGUAGE_IDS.map((id) => ({ id, title: LANGUAGES[id].title }));

export default function CodePane(): ReactNode {
  const program = useBuild(({ build }) => build?.program);
  const chosen = useView((view) => view.kernel);
  if (!program)
    return <Empty title="No kernels yet">Once a program is built, its kernels' generated code is here.</Empty>;
  const kernel = program.kernels.find(({ key }) => key === chosen) ?? program.kernels[0];
  return kernel ? <KernelCode program={program} kernel={kernel} /> : <Empty title="This program has no kernels" />;
}

function KernelCode({ program, kernel }: { program: BuiltProgram; kernel: KernelSummary }): ReactNode {
  const languageId = useView((view) => view.language);
  const language = LANGUAGES[languageId];
  const code = useKernelCode(program, kernel, languageId);
  const text = code.kind === 'ran' || code.kind === 'compiled' ? code.text : undefined;
  return (
    <div className="column">
      <div className="code-controls">
        <select
          className="field field-code"
          aria-label="Kernel"
          value={kernel.key}
          onChange={({ target }) => showKernelCode(target.value)}
        >
          {program.kernels.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
        <Tabs label="Language" look="segmented" tabs={LANGUAGE_TABS} selected={languageId} onSelect={chooseLanguage} />
        <span className="spacer" />
        <IconButton
          icon={Download}
          label="Download this code"
          disabled={text === undefined}
          onClick={() => download(`${kernel.label.replace(/\W+/g, '-')}.${language.extension}`, text ?? '')}
        />
      </div>
      <p className="code-caption muted">
        {code.kind === 'ran' ? 'The code that the device generated and ran.' : language.caption}
      </p>
      <div className="fill">
        {code.kind === 'failed' ? (
          <Empty title={`No ${language.title} for this kernel`}>{code.reason}</Empty>
        ) : (
          <CodeView text={text ?? ''} grammar={language.grammar} />
        )}
      </div>
    </div>
  );
}
