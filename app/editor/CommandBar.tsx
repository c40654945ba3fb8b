import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { updateProject, useProject } from '../state/project.ts';
import { runProject } from '../state/run-project.ts';
import { VERBATIM } from './verbatim.ts';

/** The compiler's command line and, folded away until they are wanted, the program's arguments and input. */
export function CommandBar(): ReactNode {
  const { command, programArguments, input } = useProject((state) => state.project);
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? (programArguments !== '' || input !== '');
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  return (
    <div className="command-bar">
      <div className="command-row">
        <span className="prompt" aria-hidden>
          $
        </span>
        <input
          className="field field-code"
          aria-label="Command line"
          title="Assignments in front, such as NAME=value, become the program's environment"
          placeholder="icpx -fsycl main.cpp"
          value={command}
          onChange={({ target }) => updateProject({ command: target.value })}
          onKeyDown={({ key }) => {
            if (key === 'Enter') runProject();
          }}
          {...VERBATIM}
        />
        <button type="button" className="button button-quiet" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
          <span>
            Arguments<span className="wide-only"> and input</span>
          </span>
          <Chevron size={14} />
        </button>
      </div>
      <div className="program-inputs" hidden={!isOpen} onFocus={() => setChosen(true)}>
        <label>
          Program arguments
          <input
            className="field field-code"
            value={programArguments}
            onChange={({ target }) => updateProject({ programArguments: target.value })}
            {...VERBATIM}
          />
        </label>
        <label>
          Standard input
          <textarea
            className="field field-code"
            rows={2}
            value={input}
            onChange={({ target }) => updateProject({ input: target.value })}
            {...VERBATIM}
          />
        </label>
      </div>
    </div>
  );
}
