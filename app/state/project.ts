/** What the user is working on. */
import { create } from 'zustand';
import { present } from '../../engine/expect.ts';
import {
  fileNameProblem,
  LONGEST_NAME,
  type DataFile,
  type Project,
  type ProjectFile,
} from '../../engine/project/project.ts';
import { fileNameOf } from '../../engine/toolchain/files.ts';
import { FIRST_PROJECT } from '../lessons/first-project.ts';
import { newId, type Work } from '../project/entry.ts';
import { renameInCommand } from '../project/rename.ts';

interface ProjectState extends Work {
  /** It may name a file that has gone: use `activeFile`. */
  readonly selectedFile: string;
  /** Counts the projects that have been opened, so that the editor knows when to start afresh. */
  readonly opening: number;
}

export const useProject = create<ProjectState>(() => ({
  id: newId(),
  title: '',
  isEdited: false,
  project: FIRST_PROJECT,
  device: '',
  selectedFile: '',
  opening: 0,
}));

export function activeFile({ project, selectedFile }: ProjectState): ProjectFile {
  return project.files.find(({ name }) => name === selectedFile) ?? present(project.files[0]);
}

export function selectFile(selectedFile: string): void {
  useProject.setState({ selectedFile });
}

export function chooseDevice(device: string): void {
  useProject.setState({ device });
}

export function updateProject(change: Partial<Project>): void {
  useProject.setState(({ project }) => ({ project: { ...project, ...change }, isEdited: true }));
}

export function updateFile(name: string, change: Partial<ProjectFile>): void {
  const { files } = useProject.getState().project;
  updateProject({ files: files.map((file) => (file.name === name ? { ...file, ...change } : file)) });
}

export function addFile(file: ProjectFile | DataFile): void {
  const { files, dataFiles } = useProject.getState().project;
  updateProject('text' in file ? { files: [...files, file] } : { dataFiles: [...dataFiles, file] });
  if ('text' in file) selectFile(file.name);
}

/** The command line follows, where it plainly names the file. */
export function renameFile(name: string, newName: string): void {
  const { command, files, dataFiles } = useProject.getState().project;
  const wasShown = activeFile(useProject.getState()).name === name;
  const rename = <File extends { name: string }>(file: File): File =>
    file.name === name ? { ...file, name: newName } : file;
  updateProject({
    command: renameInCommand(command, name, newName),
    files: files.map(rename),
    dataFiles: dataFiles.map(rename),
  });
  if (wasShown) selectFile(newName);
}

export function deleteFile(name: string): void {
  const { files, dataFiles } = useProject.getState().project;
  const stays = (file: { name: string }): boolean => file.name !== name;
  updateProject({ files: files.filter(stays), dataFiles: dataFiles.filter(stays) });
}

/** Brings back a deleted file, under another name if its own has been taken since. */
export function restoreFile(file: ProjectFile | DataFile): void {
  const { files, dataFiles } = useProject.getState().project;
  let { name } = file;
  const ending = fileNameOf(name).slice(-LONGEST_NAME / 2);
  for (let count = 1; fileNameProblem(name, [...files, ...dataFiles]); count++) name = `restored-${count}-${ending}`;
  addFile({ ...file, name });
}

/** Opens it as a project of its own, so the one that it replaces stays among the saved. */
export function openProject(
  project: Project,
  { title = '', device }: Partial<Pick<Work, 'title' | 'device'>> = {},
): void {
  showWork({ id: newId(), title, isEdited: false, project, device: device ?? useProject.getState().device });
}

export function showWork({ id, title, isEdited, device, project }: Work): void {
  useProject.setState(({ opening }) => ({
    id,
    title,
    isEdited,
    device,
    project,
    selectedFile: '',
    opening: opening + 1,
  }));
}
