import { Bug, ClipboardPaste, Download, File, FilePlus, Folder, FolderOpen } from 'lucide-react';
import { lazy, useRef, type ReactNode, type Ref } from 'react';
import { copyBugReport } from '../reports/copy-report.ts';
import { DeferredDialog } from '../ui/Deferred.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { type Purpose, takeFiles } from './actions.ts';
import { closeDialog, showDialog, useProjectDialog } from './dialogs.ts';
import { downloadProjectZip } from './download-zip.ts';
import { DropZone } from './DropZone.tsx';
import './files.css';

const OpenDialog = lazy(() => import('./OpenDialog.tsx'));
const PasteDialog = lazy(() => import('../reports/PasteDialog.tsx'));
const ReportDialog = lazy(() => import('../reports/ReportDialog.tsx'));

export function ProjectMenu(): ReactNode {
  const dialog = useProjectDialog((state) => state.dialog);
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const additions = useRef<HTMLInputElement>(null);
  return (
    <>
      <Menu icon={Folder} label="Project">
        <MenuItem
          icon={File}
          label="Open files or a zip…"
          detail="Or drop them anywhere"
          onSelect={() => files.current?.click()}
        />
        <MenuItem
          icon={FolderOpen}
          label="Open a folder…"
          detail="Flags come from its CMakeLists.txt"
          onSelect={() => folder.current?.click()}
        />
        <MenuItem
          icon={FilePlus}
          label="Add files…"
          detail="Sources, headers or data"
          onSelect={() => additions.current?.click()}
        />
        <MenuItem
          icon={Download}
          label="Download zip"
          detail="With a CMakeLists.txt for DPC++"
          onSelect={() => void downloadProjectZip()}
        />
        <hr />
        <MenuItem
          icon={ClipboardPaste}
          label="Paste a bug report…"
          detail="Sets up what an issue describes"
          onSelect={() => showDialog({ kind: 'paste-report' })}
        />
        <MenuItem
          icon={Bug}
          label="Copy bug report"
          detail="Markdown for a GitHub issue"
          onSelect={() => void copyBugReport()}
        />
      </Menu>
      <Picker ref={files} label="Files to open" purpose="open" />
      <Picker ref={folder} label="Folder to open" purpose="open" picksFolder />
      <Picker ref={additions} label="Files to add" purpose="add" />
      <DropZone />
      {dialog && (
        <DeferredDialog onClose={closeDialog}>
          {dialog.kind === 'open' && <OpenDialog {...dialog} />}
          {dialog.kind === 'paste-report' && <PasteDialog />}
          {dialog.kind === 'report' && <ReportDialog />}
        </DeferredDialog>
      )}
    </>
  );
}

interface PickerProps {
  readonly ref: Ref<HTMLInputElement>;
  readonly label: string;
  readonly purpose: Purpose;
  readonly picksFolder?: boolean;
}

function Picker({ ref, label, purpose, picksFolder }: PickerProps): ReactNode {
  return (
    <input
      ref={ref}
      type="file"
      aria-label={label}
      hidden
      multiple
      {...(picksFolder && { webkitdirectory: '' })}
      onChange={({ target }) => {
        const picked = Array.from(target.files ?? []);
        // Otherwise picking the same file again would change nothing.
        target.value = '';
        if (picked.length > 0) void takeFiles(picked, purpose);
      }}
    />
  );
}
