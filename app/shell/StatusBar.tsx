import type { ReactNode } from 'react';
import { useOffline } from '../delivery/offline.ts';
import { titleOf } from '../project/entry.ts';
import { useAutosave } from '../state/autosave.ts';
import { useCompiler } from '../state/compiler.ts';
import { useProject } from '../state/project.ts';
import { formatBytes } from '../ui/format.ts';

const STATES = { warming: 'Compiler ready, warming up', ready: 'Compiler ready', failed: 'Compiler not loaded' };

export function StatusBar(): ReactNode {
  const status = useCompiler((state) => state.status);
  const worksOffline = useOffline((state) => state.isReady);
  return (
    <footer className="status-bar">
      {status.kind === 'loading' ? (
        <Download loaded={status.loaded} total={status.total} />
      ) : (
        <span className={`compiler-state compiler-${status.kind}`}>{STATES[status.kind]}</span>
      )}
      <span className="spacer" />
      <SavedState />
      {worksOffline && <span>Works offline</span>}
      <a href="notices.txt" target="_blank" rel="noreferrer">
        Licences
      </a>
    </footer>
  );
}

function SavedState(): ReactNode {
  const title = useProject((work) => (work.isEdited ? titleOf(work) : undefined));
  const isFailing = useAutosave((state) => state.isFailing);
  if (title === undefined) return null;
  if (isFailing) return <span className="severity-warning">Not saved</span>;
  return (
    <span className="saved-state">
      Saved<span className="wide-only"> as “{title}”</span>
    </span>
  );
}

function Download({ loaded, total }: { loaded: number; total: number }): ReactNode {
  const isArriving = loaded < total;
  return (
    <>
      <progress aria-label="Compiler download" max={total || 1} value={loaded} />
      <span className="figure">
        {isArriving
          ? `Loading the compiler: ${formatBytes(loaded)} of ${formatBytes(total)}`
          : 'Starting the compiler…'}
      </span>
    </>
  );
}
