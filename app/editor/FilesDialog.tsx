import { Download, File, FileCode, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { encodeText } from '../../engine/formats/bytes.ts';
import type { DataFile, ProjectFile } from '../../engine/project/project.ts';
import { fileNameOf } from '../../engine/toolchain/files.ts';
import { deleteFile, restoreFile, selectFile, useProject } from '../state/project.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { download } from '../ui/download.ts';
import { formatBytes } from '../ui/format.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { useUndo } from '../ui/use-undo.tsx';
import { FileNameDialog } from './FileNameDialog.tsx';

/** Every file of the project, data files among them, folder by folder. */
export function FilesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { files, dataFiles } = useProject(({ project }) => project);
  const [renamed, setRenamed] = useState<string>();
  const [undoLine, offerUndo] = useUndo();
  const open = (name: string): void => {
    selectFile(name);
    onClose();
  };
  const remove = (file: ProjectFile | DataFile): void => {
    deleteFile(file.name);
    offerUndo(`Deleted ${file.name}.`, () => restoreFile(file));
  };
  return (
    <Dialog title="All files" size="medium" onClose={onClose}>
      <p className="muted">The program can read each of these by its name. Drop files on the page to add more.</p>
      <ul className="rows" aria-label="The project's files">
        {[...files, ...dataFiles].sort(byFolder).map((file) => {
          const { name } = file;
          const isText = 'text' in file;
          const bytes = isText ? encodeText(file.text) : file.bytes;
          return (
            <li key={name}>
              {isText ? (
                <button type="button" className="row-main file-row" onClick={() => open(name)}>
                  <FileCode size={15} />
                  <Path name={name} />
                </button>
              ) : (
                <span className="row-main file-row">
                  <File size={15} />
                  <Path name={name} />
                  <span className="tag">data</span>
                </span>
              )}
              <span className="muted figure file-size">{formatBytes(bytes.length)}</span>
              <IconButton
                icon={Download}
                label={`Download ${name}`}
                onClick={() => download(fileNameOf(name), bytes)}
              />
              <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setRenamed(name)} />
              <IconButton
                icon={Trash2}
                label={`Delete ${name}`}
                disabled={isText && files.length === 1}
                onClick={() => remove(file)}
              />
            </li>
          );
        })}
      </ul>
      {undoLine}
      {renamed !== undefined && <FileNameDialog name={renamed} onClose={() => setRenamed(undefined)} />}
    </Dialog>
  );
}

function Path({ name }: { name: string }): ReactNode {
  return (
    <span>
      <span className="muted">{folderOf(name)}</span>
      {fileNameOf(name)}
    </span>
  );
}

function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf('/') + 1);
}

function byFolder(a: { name: string }, b: { name: string }): number {
  return folderOf(a.name).localeCompare(folderOf(b.name)) || a.name.localeCompare(b.name);
}
