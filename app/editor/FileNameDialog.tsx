import { useEffect, useRef, useState, type ReactNode } from 'react';
import { fileNameProblem, type ProjectFile } from '../../engine/project/project.ts';
import { VERBATIM } from './verbatim.ts';

interface Props {
  readonly verb: string;
  readonly name: string;
  readonly others: readonly ProjectFile[];
  readonly onName: (name: string) => void;
  readonly onClose: () => void;
}

export function FileNameDialog({ verb, name, others, onName, onClose }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState(name);
  const problem = fileNameProblem(text.trim(), others);
  const showsProblem = problem !== undefined && text !== '';
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="dialog" aria-label={`${verb} a file`} onClose={onClose}>
      <form method="dialog" onSubmit={() => onName(text.trim())}>
        <h2>{verb} a file</h2>
        <input
          className="field field-code"
          aria-label="File name"
          aria-invalid={showsProblem}
          placeholder="include/maths.hpp"
          value={text}
          onChange={({ target }) => setText(target.value)}
          {...VERBATIM}
        />
        <p className={showsProblem ? 'severity-error' : 'muted'} aria-live="polite">
          {showsProblem ? problem : 'A slash makes a folder. Name each source file on the command line too.'}
        </p>
        <div className="dialog-buttons">
          <button type="button" className="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" className="button button-primary" disabled={problem !== undefined}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}
