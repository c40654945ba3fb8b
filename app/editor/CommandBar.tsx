import { ChevronDown, ChevronUp } from 'lucide-react';
import { lazy, useState, type KeyboardEvent, type ReactNode } from 'react';
import { updateProject, useProject } from '../state/project.ts';
import { runProject } from '../state/run-project.ts';
import { Deferred } from '../ui/Deferred.tsx';
import { useIsNarrow } from '../ui/narrow-screen.ts';
import { VERBATIM } from './verbatim.ts';

const ScriptSummary = lazy(() => import('./ScriptSummary.tsx'));
const MOST_ROWS = 8;
/** The summary is made again at every key. */
const LONGEST_SUMMARISED = 1 << 15;

/** The commands and, folded away until they are wanted, the program's arguments and input. */
export function CommandBar(): ReactNode {
  const { command, programArguments, input } = useProject((state) => state.project);
  const [chosen, setChosen] = useState<boolean>();
  const hasRoom = !useIsNarrow();
  const isOpen = chosen ?? (hasRoom && (programArguments !== '' || input !== ''));
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  return (
    <div className="command-bar">
      <div className="command-row">
        <span className="prompt" aria-hidden>
          {command.includes('\n') ? '\u00a0' : '$'}
        </span>
        <textarea
          className="field field-code"
          aria-label="Command line"
          title="One command or several, as typed at a shell. Assignments such as NAME=value set the program's environment."
          placeholder="icpx -fsycl main.cpp"
          rows={Math.min(command.split('\n').length, MOST_ROWS)}
          value={command}
          onChange={({ target }) => updateProject({ command: target.value })}
          onKeyDown={runOnEnter}
          {...VERBATIM}
        />
        <button type="button" className="button button-quiet" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
          <span>
            Arguments<span className="wide-only"> and input</span>
          </span>
          <Chevron size={14} />
        </button>
      </div>
      <Deferred waiting={null}>
        {/\n|&&/.test(command) && command.length <= LONGEST_SUMMARISED && <ScriptSummary text={command} />}
      </Deferred>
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

/** As in a shell, Enter after a backslash only continues the command. */
function runOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { value, selectionStart } = event.currentTarget;
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  if (value[selectionStart - 1] === '\\') return;
  event.preventDefault();
  runProject();
}
