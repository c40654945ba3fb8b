import { useState, type ReactNode } from 'react';
import { fileNameProblem } from '../../engine/project/project.ts';
import { addFile, renameFile, useProject } from '../state/project.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { VERBATIM } from './verbatim.ts';

/** Renames the file `name`, or without one adds a file. */
export function FileNameDialog({ name, onClose }: { name?: string; onClose: () => void }): ReactNode {
  const { files, dataFiles } = useProject(({ project }) => project);
  const others = [...files, ...dataFiles].filter((file) => file.name !== name);
  const verb = name === undefined ? 'Add' : 'Rename';
  const [text, setText] = useState(name ?? '');
  const submit = (): void => {
    if (name === undefined) addFile({ name: text.trim(), text: '' });
    else renameFile(name, text.trim());
  };
  const problem = fileNameProblem(text.trim(), others);
  const showsProblem = problem !== undefined && text !== '';
  return (
    <Dialog title={`${verb} a file`} onClose={onClose}>
      <form method="dialog" onSubmit={submit}>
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
