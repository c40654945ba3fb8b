import { useState, type ReactNode } from 'react';
import { fileNameProblem, type ProjectFile } from '../../engine/project/project.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { VERBATIM } from './verbatim.ts';

interface Props {
  readonly verb: string;
  readonly name: string;
  readonly others: readonly ProjectFile[];
  readonly onName: (name: string) => void;
  readonly onClose: () => void;
}

export function FileNameDialog({ verb, name, others, onName, onClose }: Props): ReactNode {
  const [text, setText] = useState(name);
  const problem = fileNameProblem(text.trim(), others);
  const showsProblem = problem !== undefined && text !== '';
  return (
    <Dialog title={`${verb} a file`} onClose={onClose}>
      <form method="dialog" onSubmit={() => onName(text.trim())}>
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
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="button button-primary" disabled={problem !== undefined}>
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
