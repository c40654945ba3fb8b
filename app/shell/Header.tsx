import { Moon, Play, Square, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { AgentButton } from '../pairing/AgentButton.tsx';
import { ProjectsButton } from '../project/ProjectsButton.tsx';
import { ShareButton } from '../share/ShareButton.tsx';
import { runProject, stopRun } from '../state/run-project.ts';
import { isBusy, useRun } from '../state/run.ts';
import { chooseTheme, useTheme } from '../state/theme.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { ToolchainButton } from '../toolchain/ToolchainButton.tsx';
import { ToolButton } from '../ui/ToolButton.tsx';
import { DevicePicker } from './DevicePicker.tsx';
import { ExamplesMenu } from './ExamplesMenu.tsx';
import logo from './logo.svg';
import { RUN_SHORTCUT } from './shortcut.ts';

export function Header(): ReactNode {
  const busy = useRun(isBusy);
  const other = useTheme(({ theme }) => (theme === 'dark' ? 'light' : 'dark'));
  return (
    <header className="header">
      <h1>
        <img src={logo} alt="" width={26} height={26} />
        syclpad
      </h1>
      <div className="run-controls">
        <button
          type="button"
          className="button button-primary"
          title={RUN_SHORTCUT}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          onClick={runProject}
        >
          <Play size={13} fill="currentColor" />
          Run
        </button>
        <ToolButton className="button" icon={Square} label="Stop" iconOnly="phone" disabled={!busy} onClick={stopRun} />
        <DevicePicker />
        <ToolchainButton />
        <AgentButton />
      </div>
      <div className="page-controls">
        <ProjectsButton />
        <ExamplesMenu />
        <ShareButton />
        <IconButton
          icon={other === 'dark' ? Moon : Sun}
          label={`Use the ${other} theme`}
          onClick={() => chooseTheme(other)}
        />
      </div>
    </header>
  );
}
