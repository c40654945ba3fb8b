import { AlignLeft, Files, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { isCodeName } from '../../engine/source/file-kinds.ts';
import { FORMAT_SHORTCUT } from '../shell/shortcut.ts';
import { dismissNotice, showNotice } from '../state/notices.ts';
import { activeFile, deleteFile, restoreFile, selectFile, useProject } from '../state/project.ts';
import { formatActiveFile } from '../state/view.ts';
import { DialogButton } from '../ui/DialogButton.tsx';
import { countOf } from '../ui/format.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { FileNameDialog } from './FileNameDialog.tsx';
import { FilesDialog } from './FilesDialog.tsx';

export function FileBar(): ReactNode {
  const names = useProject(useShallow(({ project }) => project.files.map(({ name }) => name)));
  const dataCount = useProject(({ project }) => project.dataFiles.length);
  const active = useProject((state) => activeFile(state).name);
  const [dialog, setDialog] = useState<'add' | 'rename'>();
  const close = (): void => setDialog(undefined);
  return (
    <div className="bar">
      <Tabs
        label="Files"
        tabs={names.map((name) => ({ id: name, title: name }))}
        selected={active}
        onSelect={selectFile}
      />
      <IconButton icon={Plus} label="Add a file" aria-haspopup="dialog" onClick={() => setDialog('add')} />
      <span className="spacer" />
      <IconButton
        icon={AlignLeft}
        label="Format"
        title={`Format with clang-format (${FORMAT_SHORTCUT})`}
        disabled={!isCodeName(active)}
        onClick={formatActiveFile}
      />
      <span className="file-actions">
        <IconButton icon={Pencil} label={`Rename ${active}`} onClick={() => setDialog('rename')} />
        <IconButton icon={Trash2} label={`Delete ${active}`} disabled={names.length === 1} onClick={deleteActiveFile} />
      </span>
      <DialogButton icon={Files} label="All files" iconOnly="always" opens={FilesDialog}>
        {dataCount > 0 && (
          <span className="tag" aria-hidden>
            {countOf(dataCount, 'data file')}
          </span>
        )}
      </DialogButton>
      {dialog === 'add' && <FileNameDialog onClose={close} />}
      {dialog === 'rename' && <FileNameDialog name={active} onClose={close} />}
    </div>
  );
}

function deleteActiveFile(): void {
  const file = activeFile(useProject.getState());
  const id = `deleted ${file.name}`;
  deleteFile(file.name);
  showNotice({
    id,
    tone: 'info',
    text: `Deleted ${file.name}.`,
    action: { label: 'Undo', perform: () => restoreFile(file) },
  });
  // Undoing must not put the file into another project.
  const unsubscribe = useProject.subscribe(({ opening }, before) => {
    if (opening === before.opening) return;
    unsubscribe();
    dismissNotice(id);
  });
}
