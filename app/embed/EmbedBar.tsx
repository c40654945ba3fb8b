import { ExternalLink, Play, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { currentLink, siteUrl } from '../share/current-link.ts';
import logo from '../shell/logo.svg';
import { RUN_SHORTCUT } from '../shell/shortcut.ts';
import { useCompiler } from '../state/compiler.ts';
import { activeFile, selectFile, useProject } from '../state/project.ts';
import { useRunMode } from '../state/run-mode.ts';
import { runAsBefore, stopRun } from '../state/run-project.ts';
import { isBusy, useRun } from '../state/run.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { Tabs } from '../ui/Tabs.tsx';

export function EmbedBar(): ReactNode {
  const files = useProject(({ project }) => project.files);
  const active = useProject((state) => activeFile(state).name);
  const check = useRunMode((mode) => mode.check);
  const busy = useRun(isBusy);
  const status = useCompiler((compiler) => compiler.status);
  return (
    <header className="bar embed-bar">
      <h1>
        <img src={logo} alt="syclpad" width={22} height={22} />
      </h1>
      <button type="button" className="button button-primary" title={RUN_SHORTCUT} onClick={runAsBefore}>
        <Play size={13} fill="currentColor" />
        {check ? 'Check' : 'Run'}
      </button>
      <IconButton icon={Square} label="Stop" disabled={!busy} onClick={stopRun} />
      <Tabs
        label="Files"
        tabs={files.map(({ name }) => ({ id: name, title: name }))}
        selected={active}
        onSelect={selectFile}
      />
      <span className="spacer" />
      {status.kind === 'loading' && status.total > 0 && (
        <progress aria-label="Compiler download" max={status.total} value={status.loaded} />
      )}
      <OpenInFull />
    </header>
  );
}

/** The link takes the reader's edits along. It is made when it is about to be used, and not at every key. */
function OpenInFull(): ReactNode {
  const [href, setHref] = useState(siteUrl() + location.hash);
  const refresh = (): void => setHref(currentLink());
  return (
    <a
      className="button button-quiet"
      href={href}
      target="_blank"
      rel="noreferrer"
      onFocus={refresh}
      onPointerDown={refresh}
    >
      <span>
        Open<span className="wide-only"> in syclpad</span>
      </span>
      <ExternalLink size={14} />
    </a>
  );
}
