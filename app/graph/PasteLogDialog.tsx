import { useState, type ReactNode, type SubmitEvent } from 'react';
import { reasonOf } from '../../engine/diagnostic.ts';
import { readPhases } from '../../engine/driver/graph/read-phases.ts';
import { VERBATIM } from '../editor/verbatim.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { asSentence } from '../ui/format.ts';
import { showLog } from './graph-choice.ts';

export function PasteLogDialog({ initialText, onClose }: { initialText: string; onClose: () => void }): ReactNode {
  const [text, setText] = useState(initialText);
  const [problem, setProblem] = useState<string>();
  const draw = (event: SubmitEvent): void => {
    event.preventDefault();
    try {
      showLog(readPhases(text));
      onClose();
    } catch (error) {
      setProblem(reasonOf(error));
    }
  };
  return (
    <Dialog title="Paste a log" size="large" onClose={onClose}>
      <form className="paste-log" onSubmit={draw}>
        <p className="muted">
          Paste what any release of DPC++ printed for <code>-ccc-print-phases</code>. Prompts, quoting and wrapped lines
          do no harm. A triple that is paired with the wrong architecture is flagged.
        </p>
        <textarea
          className="field field-code"
          aria-label="Output of -ccc-print-phases"
          placeholder={
            '   +- 0: input, "a.cpp", c++, (host-sycl)\n+- 1: preprocessor, {0}, c++-cpp-output, (host-sycl)'
          }
          rows={14}
          wrap="off"
          value={text}
          onChange={({ target }) => setText(target.value)}
          {...VERBATIM}
        />
        {problem !== undefined && (
          <p role="alert" className="status-failed">
            {asSentence(problem)}
          </p>
        )}
        <div className="dialog-buttons">
          <button type="submit" className="button button-primary">
            Draw
          </button>
        </div>
      </form>
    </Dialog>
  );
}
