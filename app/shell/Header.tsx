import { BookOpen, History, Play, SearchCheck, Share2, Square } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { ProjectMenu } from '../files/ProjectMenu.tsx';
import { AgentButton } from '../pairing/AgentButton.tsx';
import { checkProject, runProject, stopRun } from '../state/run-project.ts';
import { isBusy, useRun } from '../state/run.ts';
import { ToolchainButton } from '../toolchain/ToolchainButton.tsx';
import { DialogButton } from '../ui/DialogButton.tsx';
import { ToolButton } from '../ui/ToolButton.tsx';
import { DevicePicker } from './DevicePicker.tsx';
import logo from './logo.svg';
import { CHECK_SHORTCUT, RUN_SHORTCUT } from './shortcut.ts';
import { ViewMenu } from './ViewMenu.tsx';

const Gallery = lazy(() => import('../lessons/Gallery.tsx'));
const ProjectsDialog = lazy(() => import('../project/ProjectsDialog.tsx'));
const ShareDialog = lazy(() => import('../share/ShareDialog.tsx'));

export function Header(): ReactNode {
  const busy = useRun(isBusy);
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
        <ToolButton
          className="button"
          icon={SearchCheck}
          label="Check"
          iconOnly="phone"
          title={`Check for races, bad indices and missing waits (${CHECK_SHORTCUT})`}
          aria-keyshortcuts="Control+Shift+Enter Meta+Shift+Enter"
          onClick={checkProject}
        />
        <ToolButton className="button" icon={Square} label="Stop" iconOnly="phone" disabled={!busy} onClick={stopRun} />
        <DevicePicker />
        <ToolchainButton />
        <AgentButton />
      </div>
      <div className="page-controls">
        <DialogButton icon={BookOpen} label="Lessons" iconOnly="phone" opens={Gallery} />
        <DialogButton icon={History} label="My projects" opens={ProjectsDialog} />
        <ProjectMenu />
        <DialogButton icon={Share2} label="Share" iconOnly="phone" opens={ShareDialog} />
        <ViewMenu />
      </div>
    </header>
  );
}
