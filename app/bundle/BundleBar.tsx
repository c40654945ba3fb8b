import { Download, FolderOpen, X } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { download } from '../ui/download.ts';
import { formatBytes } from '../ui/format.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { ToolButton } from '../ui/ToolButton.tsx';
import { chooseFile, closeFile, type InspectedFile, keyOf } from './open.ts';
import { inspectFromDisk } from './read-files.ts';

const ORIGINS = { built: 'From the build', opened: 'Opened' };

export function BundleBar({ files, shown }: { files: readonly InspectedFile[]; shown: InspectedFile }): ReactNode {
  return (
    <div className="bar bundle-bar">
      <select
        className="field field-code"
        aria-label="Inspected file"
        value={keyOf(shown)}
        onChange={({ target }) => chooseFile(target.value)}
      >
        {Object.entries(ORIGINS).map(([origin, label]) => {
          const options = files.filter((file) => file.origin === origin);
          return (
            options.length > 0 && (
              <optgroup key={origin} label={label}>
                {options.map((file) => (
                  <option key={file.name} value={keyOf(file)}>
                    {file.name}
                  </option>
                ))}
              </optgroup>
            )
          );
        })}
      </select>
      <span className="muted figure">{formatBytes(shown.bytes.length)}</span>
      <span className="spacer" />
      <OpenButton />
      {shown.origin === 'built' ? (
        <IconButton
          icon={Download}
          label={`Download ${shown.name}`}
          onClick={() => download(shown.name, shown.bytes)}
        />
      ) : (
        <IconButton icon={X} label={`Close ${shown.name}`} onClick={() => closeFile(shown)} />
      )}
    </div>
  );
}

export function OpenButton(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <ToolButton icon={FolderOpen} label="Inspect a file" iconOnly="never" onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        aria-label="Files to inspect"
        onChange={({ target }) => {
          void inspectFromDisk(target.files ?? []);
          target.value = '';
        }}
      />
    </>
  );
}
