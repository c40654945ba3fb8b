import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ActionReport } from '../../engine/driver/result.ts';
import { messageOf } from '../../engine/expect.ts';
import { fileNameOf } from '../../engine/toolchain/files.ts';
import { inspectFile } from '../bundle/open.ts';
import { download } from '../ui/download.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { TextViewer } from './TextViewer.tsx';

/** Gives the contents of one of a node's `files`, by its place among them. */
export type ReadFile = (node: number, file: number) => Promise<Uint8Array>;

export function StepFiles({ action, readFile }: { action: ActionReport; readFile?: ReadFile }): ReactNode {
  return action.files.map((name, index) =>
    readFile ? (
      <OpenableFile key={`${action.id} ${index}`} name={name} read={() => readFile(action.id, index)} />
    ) : (
      <code key={index} className="tag">
        {name}
      </code>
    ),
  );
}

function OpenableFile({ name, read }: { name: string; read: () => Promise<Uint8Array> }): ReactNode {
  const [viewed, setViewed] = useState<Uint8Array>();
  const [remark, setRemark] = useState<string>();
  const withContents = (handle: (bytes: Uint8Array) => void): void => {
    setRemark('fetching…');
    read().then(
      (bytes) => {
        setRemark(undefined);
        handle(bytes);
      },
      (error: unknown) => setRemark(`cannot be read: ${messageOf(error)}`),
    );
  };
  const open = (bytes: Uint8Array): void => (bytes.includes(0) ? inspectFile(name, bytes) : setViewed(bytes));
  return (
    <span className="step-file">
      <button type="button" className="link" aria-label={`Open ${name}`} onClick={() => withContents(open)}>
        {name}
      </button>
      {remark && <span className="muted">{remark}</span>}
      <IconButton
        icon={Download}
        label={`Download ${name}`}
        onClick={() => withContents((bytes) => download(fileNameOf(name), bytes))}
      />
      {viewed && <TextViewer name={name} bytes={viewed} onClose={() => setViewed(undefined)} />}
    </span>
  );
}
