import { useMemo, useState, type ReactNode } from 'react';
import { present } from '../../engine/expect.ts';
import { createProject } from '../../engine/project/project.ts';
import { assemble } from '../../engine/reports/read/assemble.ts';
import { describeProgram } from '../../engine/reports/read/programs.ts';
import { proposeMachine } from '../../engine/reports/read/propose.ts';
import type { Reading } from '../../engine/reports/read/read-report.ts';
import { CodeField } from '../files/CodeField.tsx';
import { Choice, Finding, Remarks } from '../files/Finding.tsx';
import { openOutside } from '../files/open-outside.ts';
import { MachineFields } from './MachineFields.tsx';
import { STOCK_SOURCES } from './stock-sources.ts';
import { ToolchainFields } from './ToolchainFields.tsx';

/** What a report's text holds. Each part starts as proposed, and can be corrected. */
export function Findings({ reading }: { reading: Reading }): ReactNode {
  const { programs, attempts, listing, sightings } = reading;
  const [chosen, setChosen] = useState({ program: reading.chosenProgram, attempt: reading.chosenAttempt });
  const [typed, setTyped] = useState<string>();
  const [toolchain, setToolchain] = useState(reading.toolchain.value);
  const [pickedMachine, setMachine] = useState<string>();

  const program = present(programs[chosen.program]);
  const attempt = present(attempts[chosen.attempt]);
  const assembly = useMemo(() => assemble(program, attempt, STOCK_SOURCES), [program, attempt]);
  const command = typed ?? assembly.command;
  const proposed = proposeMachine(listing, sightings, assembly.command);
  const machine = pickedMachine ?? proposed.value;
  const choose = (change: Partial<typeof chosen>): void => {
    setChosen({ ...chosen, ...change });
    setTyped(undefined);
  };
  const setUp = (): void => {
    const project = createProject({ files: assembly.files, command, toolchain, machine });
    openOutside(project, `Bug report: ${project.files[0]?.name ?? ''}`);
  };

  return (
    <>
      <div className="paste-list">
        <Finding title="Code" reasons={describeProgram(program)}>
          <Choice
            label="Program"
            titles={programs.map(({ title }) => title)}
            chosen={chosen.program}
            onChoose={(index) => choose({ program: index })}
          />
          <ul className="paste-files" aria-label="Files">
            {assembly.files.map(({ name, text }) => (
              <li key={name}>
                <details>
                  <summary>
                    <code>{name}</code> <span className="muted">{text.split('\n').length - 1} lines</span>
                  </summary>
                  <pre tabIndex={0}>{text}</pre>
                </details>
              </li>
            ))}
          </ul>
        </Finding>
        <Finding title="Commands and variables" reasons={attempt.reasons}>
          {attempts.length > 1 && (
            <Choice
              label="Attempt"
              titles={attempts.map(({ title }) => title)}
              chosen={chosen.attempt}
              onChoose={(index) => choose({ attempt: index })}
            />
          )}
          <CodeField label="Commands" value={command} onChange={setTyped} />
        </Finding>
        <Remarks title="Left out or assumed" remarks={[...assembly.notes, ...reading.notes]} />
        <Finding title="Toolchain" reasons={reading.toolchain.reasons}>
          <ToolchainFields toolchain={toolchain} proposed={reading.toolchain.value} onChange={setToolchain} />
        </Finding>
        <Finding title="Machine" reasons={proposed.reasons}>
          <MachineFields machine={machine} reported={listing?.text} onChange={setMachine} />
        </Finding>
      </div>
      <div className="dialog-buttons">
        <button type="button" className="button button-primary" onClick={setUp}>
          Set up the project
        </button>
      </div>
    </>
  );
}
