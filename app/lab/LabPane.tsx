import { Play, Square } from 'lucide-react';
import { useEffect, useMemo, type ReactNode } from 'react';
import { MOST_TARGETS, targetsOf } from '../../engine/lab/target-orders.ts';
import { MODEL_CAVEAT, RELEASES, type ReleaseInfo } from '../../engine/releases.ts';
import { useProject } from '../state/project.ts';
import { splitDefects } from '../toolchain/defects.ts';
import { DefectSwitches } from '../toolchain/DefectSwitches.tsx';
import { MachinePicker } from '../toolchain/MachinePicker.tsx';
import { ReleasePicker } from '../toolchain/ReleasePicker.tsx';
import { startLab, stopLab, useLab } from './lab-state.ts';
import { LabResults } from './LabResults.tsx';
import { TargetOrder } from './TargetOrder.tsx';
import './lab.css';

/** Long enough for a listing to be typed, or several switches to be thrown. */
const RERUN_DELAY_MS = 300;

export default function LabPane(): ReactNode {
  const command = useProject(({ project }) => project.command);
  const { release } = useProject(({ project }) => project.toolchain);
  const isRunning = useLab(({ phase }) => phase === 'running');
  const targets = useMemo(() => targetsOf(command), [command]);
  const { caveat }: ReleaseInfo = RELEASES[release];
  const { own, others } = splitDefects(release);
  useEffect(() => rerunOnNewToolchain(), []);
  return (
    <div className="lab">
      <section className="lab-setup" aria-label="What to try">
        <div className="lab-line">
          {isRunning ? (
            <button type="button" className="button lab-start" onClick={stopLab}>
              <Square size={11} fill="currentColor" />
              Stop the lab
            </button>
          ) : (
            <button type="button" className="button button-primary lab-start" onClick={startLab}>
              <Play size={13} fill="currentColor" />
              Run every order
            </button>
          )}
          <ReleasePicker />
          <MachinePicker />
        </div>
        {targets.length > 1 ? (
          <TargetOrder targets={targets} />
        ) : (
          <p className="muted">
            This command has one order. Give it two to {MOST_TARGETS} targets, as in{' '}
            <code>-fsycl-targets=spir64,nvptx64-nvidia-cuda</code>, to compare more.
          </p>
        )}
      </section>
      <LabResults targets={targets} />
      <p className="muted lab-caveat">
        {MODEL_CAVEAT} {caveat}
      </p>
      <section className="lab-defects" aria-label="Defects">
        <h2>Defects of {release}</h2>
        {own.length > 0 ? <DefectSwitches defects={own} /> : <p className="muted">None is modelled.</p>}
        <details>
          <summary>Defects to add</summary>
          <DefectSwitches defects={others} />
        </details>
      </section>
    </div>
  );
}

/** So that throwing a defect's switch shows its effect at once. */
function rerunOnNewToolchain(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const rerun = (): void => {
    const { phase, project } = useLab.getState();
    if (phase !== 'idle' && project !== useProject.getState().project) startLab();
  };
  const unsubscribe = useProject.subscribe(({ project: { toolchain, machine } }, { project: before }) => {
    if (toolchain === before.toolchain && machine === before.machine) return;
    clearTimeout(timer);
    timer = setTimeout(rerun, RERUN_DELAY_MS);
  });
  return () => {
    clearTimeout(timer);
    unsubscribe();
  };
}
