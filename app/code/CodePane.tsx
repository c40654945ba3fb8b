import { Columns2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { BuiltProgram, KernelSummary } from '../../workers/browser/compiler-protocol.ts';
import { useBuild } from '../state/build.ts';
import { useProject } from '../state/project.ts';
import { chooseLanguage, chooseSecondLanguage, showKernelCode, useView } from '../state/view.ts';
import { Empty } from '../ui/Empty.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { CodeSide } from './CodeSide.tsx';
import './code.css';

export default function CodePane(): ReactNode {
  const program = useBuild(({ build }) => build?.program);
  const chosen = useView((view) => view.kernel);
  if (!program)
    return <Empty title="No kernels yet">Once a program is built, its kernels' generated code is here.</Empty>;
  const kernel = program.kernels.find(({ key }) => key === chosen) ?? program.kernels[0];
  return kernel ? <KernelCode program={program} kernel={kernel} /> : <Empty title="This program has no kernels" />;
}

function KernelCode({ program, kernel }: { program: BuiltProgram; kernel: KernelSummary }): ReactNode {
  const language = useView((view) => view.language);
  const second = useView((view) => view.secondLanguage);
  const built = useBuild((build) => build.sources);
  // The code's line numbers mean nothing in a file that has changed since.
  const sources = useProject(
    useShallow(({ project }) =>
      built.filter(({ name, text }) => project.files.some((file) => file.name === name && file.text === text)),
    ),
  );
  const edited = built.filter((file) => !sources.includes(file)).map(({ name }) => name);
  const shared = { program, kernel, sources };
  const compare = (): void => chooseSecondLanguage(language === 'llvm' ? 'ptx' : 'llvm');
  return (
    <div className="column code-pane">
      <div className="code-sides fill">
        <CodeSide
          {...shared}
          language={language}
          onLanguage={chooseLanguage}
          before={<KernelPicker kernels={program.kernels} chosen={kernel} />}
          after={!second && <IconButton icon={Columns2} label="Compare with another language" onClick={compare} />}
        />
        {second && (
          <CodeSide
            {...shared}
            language={second}
            onLanguage={chooseSecondLanguage}
            after={<IconButton icon={X} label="Stop comparing" onClick={() => chooseSecondLanguage(undefined)} />}
          />
        )}
      </div>
      {edited.length > 0 && (
        <p className="code-caption code-stale">
          Edited since this build: {edited.join(', ')}. Run again to link its lines.
        </p>
      )}
    </div>
  );
}

function KernelPicker({ kernels, chosen }: { kernels: readonly KernelSummary[]; chosen: KernelSummary }): ReactNode {
  return (
    <select
      className="field field-code code-kernel"
      aria-label="Kernel"
      value={chosen.key}
      onChange={({ target }) => showKernelCode(target.value)}
    >
      {kernels.map(({ key, label }) => (
        <option key={key} value={key}>
          {label}
        </option>
      ))}
    </select>
  );
}
