/** What the user is working on. */
import { create } from 'zustand';
import { present } from '../../engine/expect.ts';
import { EXAMPLES, FIRST_PROJECT } from '../examples/examples.ts';
import { sameProject, type Project, type ProjectFile } from '../../engine/project/project.ts';
import type { ShelvedProject, Work } from '../project/storage.ts';

interface ProjectState extends Work {
  /** It may name a file that has gone: use `activeFile`. */
  readonly selectedFile: string;
}

export const useProject = create<ProjectState>(() => ({
  project: FIRST_PROJECT,
  shelf: [],
  device: '',
  selectedFile: '',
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
  useProject.setState(({ project }) => ({ project: { ...project, ...change } }));
}

export function updateFile(name: string, change: Partial<ProjectFile>): void {
  const { files } = useProject.getState().project;
  updateProject({ files: files.map((file) => (file.name === name ? { ...file, ...change } : file)) });
}

export function addFile(file: ProjectFile): void {
  updateProject({ files: [...useProject.getState().project.files, file] });
  selectFile(file.name);
}

/** The command line follows, where it plainly names the file. */
export function renameFile(name: string, newName: string): void {
  const spelling = /^[\w./+-]+$/.test(newName) ? newName : `"${newName.replace(/["$`]/g, '\\$&')}"`;
  const { command } = useProject.getState().project;
  updateProject({ command: command.replace(/\S+/g, (word) => (word === name ? spelling : word)) });
  updateFile(name, { name: newName });
  selectFile(newName);
}

export function deleteFile(name: string): void {
  updateProject({ files: useProject.getState().project.files.filter((file) => file.name !== name) });
}

/** The project that it replaces goes on the shelf, unless it is an untouched example. */
export function openProject(opened: Project): void {
  useProject.setState(({ project, shelf }) => {
    const others = shelf.filter((entry) => entry.project !== opened);
    const isOwnWork = !EXAMPLES.some((example) => sameProject(example.project, project));
    return {
      project: opened,
      shelf: isOwnWork ? [{ shelvedAt: Date.now(), project }, ...others] : others,
      selectedFile: '',
    };
  });
}

export function discardShelved(entry: ShelvedProject): void {
  useProject.setState(({ shelf }) => ({ shelf: shelf.filter((other) => other !== entry) }));
}
