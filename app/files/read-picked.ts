/** Decides what picked or dropped files are for, and acts on it. */
import { errorAt } from '../../engine/diagnostic.ts';
import { type Contents, mergeContents, namesOf } from '../../engine/project-files/contents.ts';
import { listOf } from '../../engine/project-files/gather.ts';
import { isZipEntry, type Opened, openEntries, readAdditions } from '../../engine/project-files/open.ts';
import { setUpProgram, type Survey, surveyFiles } from '../../engine/project-files/programs.ts';
import { hasMain } from '../../engine/project-files/source-facts.ts';
import { isSourceName } from '../../engine/source/file-kinds.ts';
import { inspectFile } from '../bundle/open.ts';
import { titleOf } from '../project/entry.ts';
import { dismissNotice, showNotice } from '../state/notices.ts';
import { openProject, selectFile, updateProject, useProject } from '../state/project.ts';
import { asSentence, countOf } from '../ui/format.ts';
import { FILES_NOTICE, type Purpose, takeFiles } from './actions.ts';
import { showDialog } from './dialogs.ts';
import { entriesOf, type Picked } from './entries.ts';
import { openOutside } from './open-outside.ts';

/** More files than this open only after a look at the choices. */
export const FEW_FILES = 30;
const MOST_INSPECTED = 8;

export async function readPicked(picked: readonly Picked[], purpose: Purpose): Promise<void> {
  const entries = await entriesOf(picked);
  if (purpose === 'add') {
    add(await readAdditions(entries));
    return;
  }

  const opened = await openEntries(entries);
  const { contents, binaries, saved, notes } = opened;
  const isLoose = entries.every((entry) => !entry.path.includes('/') && !isZipEntry(entry));
  const inspected = isLoose || contents.files.length === 0 ? binaries.slice(0, MOST_INSPECTED) : [];
  const isProgram = contents.files.some(
    ({ name, text }) => isSourceName(name) && (hasMain(text) || !isLoose || purpose === 'open'),
  );

  if (inspected.length > 0 && binaries.length === namesOf(contents).length) {
    const text = `Showing ${listOf(inspected.map(({ name }) => name))} in the Bundle pane.`;
    const action = { label: 'Add to the project', perform: () => void takeFiles(picked, 'add') };
    showNotice({ id: FILES_NOTICE, tone: 'info', text, action });
  } else if (saved && !saved.hasOwnCMake) openOutside(saved.project, opened.title, notes);
  else if (saved || isProgram) openPrograms(opened, surveyFiles(contents));
  else
    add(
      await readAdditions(entries),
      purpose === 'open' ? ['none of them is a source file, so no project is opened'] : [],
    );
  for (const { name, bytes } of inspected) inspectFile(name, bytes);
}

function openPrograms(opened: Opened, survey: Survey): void {
  const [program, ...others] = survey.programs;
  const isPlain = !opened.saved && others.length + survey.remarks.length + survey.options.length === 0;
  const setup =
    program && isPlain && namesOf(survey.contents).length <= FEW_FILES
      ? setUpProgram(survey.contents, program)
      : undefined;
  if (setup?.remarks.length === 0) return openOutside(setup.project, opened.title, opened.notes);
  dismissNotice(FILES_NOTICE);
  showDialog({ kind: 'open', opened, survey });
}

function add(
  { contents, notes }: { contents: Contents; notes: readonly string[] },
  reasons: readonly string[] = [],
): void {
  const { project, title, isEdited } = useProject.getState();
  const { merged, added, replaced, refused } = mergeContents(project, contents);
  const remarks = [...notes, ...refused];
  if (added.length === 0) throw errorAt('input', ['there are no files to use', ...remarks].join('. '));

  // The earlier versions of replaced files stay, in the project that this one is a copy of.
  if (replaced.length > 0) openProject(project, { title });
  updateProject({ ...merged, untrusted: true });
  const [shown] = contents.files;
  if (shown) selectFile(shown.name);
  const uncompiled = added.filter((name) => isSourceName(name) && !project.command.includes(name));
  const sentences = [
    `added ${added.length > 3 ? countOf(added.length, 'file') : listOf(added)} to this project`,
    ...reasons,
    ...(replaced.length > 0 && isEdited ? [`the earlier ${listOf(replaced)} can be had from My projects`] : []),
    ...(uncompiled.length > 0 ? [`to build ${listOf(uncompiled)}, name it on the command line`] : []),
    ...remarks,
  ];
  const hasFlags = added.some((name) => /(^|\/)(CMakeLists\.txt|compile_commands\.json)$/.test(name));
  showNotice({
    id: FILES_NOTICE,
    tone: remarks.length > 0 ? 'warning' : 'info',
    text: sentences.map(asSentence).join(' '),
    action: hasFlags ? { label: 'Take the command from it', perform: offerPrograms } : undefined,
  });
}

/** The programs that the current project's own build files describe. */
function offerPrograms(): void {
  const work = useProject.getState();
  const { project } = work;
  const contents = { files: project.files, dataFiles: project.dataFiles };
  const saved = { project, hasOwnCMake: true, notes: [] };
  openPrograms({ title: titleOf(work), contents, saved, binaries: [], notes: [] }, surveyFiles(contents));
}
