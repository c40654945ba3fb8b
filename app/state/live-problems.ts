/** The compiler's diagnostics for the text as it is being typed. A build's own take their place. */
import { create } from 'zustand';
import type { Diagnostic } from '../../engine/diagnostic.ts';
import { isCodeName } from '../../engine/source/file-kinds.ts';
import { editorPlace } from '../project/locations.ts';
import { useBuild } from './build.ts';
import { compiler } from './compiler.ts';
import { useProblems, type ProblemsState } from './problems.ts';
import { activeFile, useProject } from './project.ts';
import { useRun } from './run.ts';

const PAUSE_MS = 600;
const MAX_FILES_CHECKED = 4;
const NONE: ProblemsState = { diagnostics: [], sources: [] };

export const useLiveProblems = create<ProblemsState>(() => NONE);

/** Nothing is compiled until the user changes something. Gives the function that ends this. */
export function diagnoseWhileTyping(): () => void {
  let pending = new AbortController();
  const reset = (): void => {
    pending.abort();
    useLiveProblems.setState(NONE);
  };
  const subscriptions = [
    useProject.subscribe(({ project, opening }, before) => {
      if (opening !== before.opening) reset();
      else if (project.files !== before.project.files || project.command !== before.project.command) {
        pending.abort();
        const { signal } = (pending = new AbortController());
        setTimeout(() => void diagnose(signal), PAUSE_MS);
      }
    }),
    useRun.subscribe(({ progress }, before) => {
      if (progress !== before.progress && progress.phase === 'building') reset();
    }),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    reset();
  };
}

/** Checks the open file, and those that had problems, which the edit may have mended. */
async function diagnose(signal: AbortSignal): Promise<void> {
  const state = useProject.getState();
  const { command, files, dataFiles } = state.project;
  const filesOf = (diagnostics: readonly Diagnostic[]): string[] =>
    diagnostics.flatMap(({ locations: [location] }) => (location && editorPlace(location, files)?.file) ?? []);
  const earlier = [...useLiveProblems.getState().diagnostics, ...useProblems.getState().diagnostics];
  const wanted = [...new Set([activeFile(state).name, ...filesOf(earlier)])].filter(isCodeName);

  const found = new Map<string, Diagnostic>();
  for (const file of wanted.slice(0, MAX_FILES_CHECKED)) {
    if (filesOf([...found.values()]).includes(file)) continue;
    const diagnostics = await compiler.diagnose({ command, files, dataFiles, file }, signal);
    if (!diagnostics) return;
    for (const diagnostic of diagnostics) found.set(JSON.stringify(diagnostic), diagnostic);
  }
  if (signal.aborted) return;
  useLiveProblems.setState({ diagnostics: [...found.values()], sources: files });
  forgetBuildProblems();
}

/** What a run found stays, since only another run can say that it is mended. */
function forgetBuildProblems(): void {
  const outdated = new Set(useBuild.getState().build?.diagnostics);
  const { diagnostics } = useProblems.getState();
  const kept = diagnostics.filter((diagnostic) => !outdated.has(diagnostic));
  if (kept.length < diagnostics.length) useProblems.setState({ diagnostics: kept });
}
