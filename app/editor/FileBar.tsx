import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { fileNameProblem, type ProjectFile } from '../../engine/project/project.ts';
import { showNotice } from '../state/notices.ts';
import { activeFile, addFile, deleteFile, renameFile, selectFile, useProject } from '../state/project.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { FileNameDialog } from './FileNameDialog.tsx';

export function FileBar(): ReactNode {
  const files = useProject(({ project }) => project.files);
  const active = useProject(activeFile);
  const [dialog, setDialog] = useState<'add' | 'rename'>();
  const close = (): void => setDialog(undefined);
  return (
    <div className="bar">
      <Tabs
        label="Files"
        tabs={files.map(({ name }) => ({ id: name, title: name }))}
        selected={active.name}
        onSelect={selectFile}
      />
      <IconButton icon={Plus} label="Add a file" onClick={() => setDialog('add')} />
      <span className="spacer" />
      <IconButton icon={Pencil} label={`Rename ${active.name}`} onClick={() => setDialog('rename')} />
      <IconButton
        icon={Trash2}
        label={`Delete ${active.name}`}
        disabled={files.length === 1}
        onClick={() => deleteWithUndo(active)}
      />
      {dialog === 'add' && (
        <FileNameDialog
          verb="Add"
          name=""
          others={files}
          onName={(name) => addFile({ name, text: '' })}
          onClose={close}
        />
      )}
      {dialog === 'rename' && (
        <FileNameDialog
          verb="Rename"
          name={active.name}
          others={files.filter((file) => file !== active)}
          onName={(name) => renameFile(active.name, name)}
          onClose={close}
        />
      )}
    </div>
  );
}

function deleteWithUndo(file: ProjectFile): void {
  const restore = (): void => {
    const { files } = useProject.getState().project;
    let { name } = file;
    while (fileNameProblem(name, files)) name = `restored-${name}`;
    addFile({ name, text: file.text });
  };
  deleteFile(file.name);
  showNotice({
    id: `deleted ${file.name}`,
    tone: 'info',
    text: `Deleted ${file.name}.`,
    action: { label: 'Undo', perform: restore },
  });
}
