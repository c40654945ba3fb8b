import { useMemo, useState, type ReactNode } from 'react';
import type { CMakeSettings } from '../../engine/project-files/cmake/read-cmake.ts';
import { namesOf } from '../../engine/project-files/contents.ts';
import type { Opened } from '../../engine/project-files/open.ts';
import { keepOnly, type Program, setUpProgram, type Survey, surveyFiles } from '../../engine/project-files/programs.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { countOf } from '../ui/format.ts';
import { Switch } from '../ui/Switch.tsx';
import { CMakeOptions } from './CMakeOptions.tsx';
import { CodeField } from './CodeField.tsx';
import { closeDialog } from './dialogs.ts';
import { Choice, Finding, Remarks } from './Finding.tsx';
import { openOutside } from './open-outside.ts';
import { FEW_FILES } from './read-picked.ts';

const ORIGINS: Record<Program['origin'], string> = {
  'CMakeLists.txt': 'The flags come from CMakeLists.txt.',
  'compile_commands.json': 'The flags come from compile_commands.json, which records no links: those are inferred.',
  sources: 'No build file names this program, so the command is inferred from its sources.',
};

export default function OpenDialog({ opened, survey: first }: { opened: Opened; survey: Survey }): ReactNode {
  const [settings, setSettings] = useState<CMakeSettings>();
  const [chosenTitle, setChosenTitle] = useState('');
  const [typed, setTyped] = useState<string>();
  const [keepsAll, setKeepsAll] = useState(opened.saved !== undefined || namesOf(opened.contents).length <= FEW_FILES);
  const survey = useMemo(() => (settings ? surveyFiles(opened.contents, settings) : first), [opened, first, settings]);
  const titles = survey.programs.map(({ name, units, origin }) => {
    return `${name} (${units[0]?.source ?? ''}${origin === 'compile_commands.json' ? `, by ${origin}` : ''})`;
  });
  const chosen = Math.max(titles.indexOf(chosenTitle), 0);
  const program = survey.programs[chosen];
  const setup = useMemo(() => program && setUpProgram(survey.contents, program), [survey, program]);
  const command = typed ?? setup?.project.command ?? '';
  const all = namesOf(survey.contents);
  const needed = all.filter((name) => setup?.needed.has(name));

  const open = (): void => {
    if (!program || !setup) return;
    const { files, dataFiles } = keepsAll ? setup.project : keepOnly(setup.project, setup.needed);
    const title = titles.length > 1 ? program.name : opened.title;
    openOutside({ ...setup.project, ...opened.saved?.project, files, dataFiles, command }, title);
  };
  return (
    <Dialog title={`Open ${opened.title}`} size="medium" onClose={closeDialog}>
      {program ? (
        <>
          <Finding title={titles.length > 1 ? `Program, one of ${titles.length}` : 'Program'}>
            <Choice
              label="Program"
              titles={titles}
              chosen={chosen}
              onChoose={(index) => {
                setChosenTitle(titles[index] ?? '');
                setTyped(undefined);
              }}
            />
          </Finding>
          <Finding title="Commands" reasons={[ORIGINS[program.origin]]}>
            <CodeField label="Commands" value={command} onChange={setTyped} />
          </Finding>
        </>
      ) : (
        <p role="alert">No program can be made of these files.</p>
      )}
      {survey.programs.some(({ origin }) => origin === 'CMakeLists.txt') || survey.options.length > 0 ? (
        <CMakeOptions
          options={survey.options}
          onChange={(changed) => {
            setSettings(changed);
            setTyped(undefined);
          }}
        />
      ) : undefined}
      {setup && needed.length < all.length && (
        <Finding
          title="Files"
          reasons={
            keepsAll
              ? []
              : [`only the ${countOf(needed.length, 'file')} that this program uses or lies beside will be opened`]
          }
        >
          <Switch checked={keepsAll} onChange={setKeepsAll}>
            Open all {all.length} files
          </Switch>
        </Finding>
      )}
      <Remarks
        title="Not understood or left out"
        remarks={[...(setup?.remarks ?? []), ...survey.remarks, ...opened.notes]}
      />
      <div className="dialog-buttons">
        {opened.saved && (
          <button
            type="button"
            className="button"
            onClick={() => opened.saved && openOutside(opened.saved.project, opened.title)}
          >
            Keep the saved commands
          </button>
        )}
        <button type="button" className="button" onClick={closeDialog}>
          Cancel
        </button>
        <button type="button" className="button button-primary" disabled={!setup} onClick={open}>
          Open
        </button>
      </div>
    </Dialog>
  );
}
