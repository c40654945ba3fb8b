import { useId, type ReactNode } from 'react';
import { VERBATIM } from '../editor/verbatim.ts';
import { updateProject, useProject } from '../state/project.ts';
import { useRun, type RunState } from '../state/run.ts';

/** They belong to the project, so they are saved with it and show above the editor at once. */
export function ExerciseFields(): ReactNode {
  const { notes, expectedOutput, timeLimitSeconds } = useProject((state) => state.project);
  const lastOutput = useRun(wholeOutputOf);
  const id = useId();
  return (
    <>
      <label className="share-field">
        <span>
          Notes <span className="muted">in Markdown, shown above the editor</span>
        </span>
        <textarea
          className="field field-code"
          rows={5}
          placeholder={'# Fix the kernel\nIt should print the sum of `a` and `b`.'}
          value={notes}
          onChange={({ target }) => updateProject({ notes: target.value })}
        />
      </label>
      <div className="share-field">
        <span>
          <label htmlFor={id}>Expected output</label>{' '}
          <span className="muted">tells a student whether a run passes</span>
          <button
            type="button"
            className="link"
            disabled={lastOutput === ''}
            title={lastOutput === '' ? 'First run a program to its end, with output that the page can hold' : undefined}
            onClick={() => updateProject({ expectedOutput: lastOutput })}
          >
            Use the last run's output
          </button>
        </span>
        <textarea
          id={id}
          className="field field-code"
          rows={3}
          value={expectedOutput}
          onChange={({ target }) => updateProject({ expectedOutput: target.value })}
          {...VERBATIM}
        />
      </div>
      <label className="share-limit">
        Stop the program after
        <input
          className="field"
          type="number"
          min={0}
          step="any"
          placeholder="any"
          defaultValue={timeLimitSeconds}
          onChange={({ target: { valueAsNumber } }) =>
            updateProject({ timeLimitSeconds: valueAsNumber > 0 ? valueAsNumber : undefined })
          }
        />
        seconds
      </label>
    </>
  );
}

/** Empty unless all of the program's standard output is at hand. */
function wholeOutputOf({ progress, transcript }: RunState): string {
  if (progress.phase !== 'ended' || progress.result.ending !== 'exited' || transcript.isCut) return '';
  return transcript.passages.map(({ voice, text }) => (voice === 'stdout' ? text : '')).join('');
}
