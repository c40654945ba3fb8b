import { zipSync } from 'fflate';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { pictureFormatOf } from '../../engine/pictures/signatures.ts';
import { fileNameOf } from '../../engine/toolchain/files.ts';
import { download } from '../ui/download.ts';
import { countOf, formatBytes } from '../ui/format.ts';
import { WrittenPicture } from './WrittenPicture.tsx';

/** A program may write a file for each of a thousand time steps. The zip has them all. */
const MAX_LISTED = 100;
const MAX_PICTURES = 12;

export default function WrittenFiles({ files }: { files: ReadonlyMap<string, Uint8Array> }): ReactNode {
  const listed = [...files]
    .slice(0, MAX_LISTED)
    .map(([name, bytes]) => ({ name, bytes, format: pictureFormatOf(bytes) }));
  const pictures = listed.filter(({ format }) => format !== undefined);
  const shown = pictures.slice(0, MAX_PICTURES);
  const downloadAll = (): void => download('output.zip', zipSync(Object.fromEntries(files), { level: 0 }));
  return (
    <section className="written-files" aria-label="Files written">
      <h2>
        The program wrote {countOf(files.size, 'file')}
        {files.size > 1 && (
          <button type="button" className="link" onClick={downloadAll}>
            Download all
          </button>
        )}
      </h2>
      <ul>
        {listed.map((file) => (
          <li key={file.name}>
            <button
              type="button"
              className="link written-file"
              aria-label={`Download ${file.name}`}
              onClick={() => download(fileNameOf(file.name), file.bytes)}
            >
              <Download size={14} />
              <code>{file.name}</code>
              <span className="muted figure">{formatBytes(file.bytes.length)}</span>
            </button>
            {file.format && shown.includes(file) && <WrittenPicture {...file} format={file.format} />}
          </li>
        ))}
      </ul>
      {pictures.length > MAX_PICTURES && <p className="muted">Only the first {MAX_PICTURES} pictures are shown.</p>}
      {files.size > MAX_LISTED && <p className="muted">Only the first {MAX_LISTED} files are listed.</p>}
    </section>
  );
}
