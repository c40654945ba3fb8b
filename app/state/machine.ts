/** The devices that a run would have, and the runner that owns the real ones. */
import { create } from 'zustand';
import { DiagnosticError, reasonOf } from '../../engine/diagnostic.ts';
import type { DeviceOptions } from '../../engine/process/async/device-source.ts';
import { deviceTags } from '../../engine/runtime/listing.ts';
import { createBrowserRunner } from '../../workers/browser/runner.ts';
import type { Machine, Runner } from '../../workers/runner.ts';
import { dismissNotice, showNotice } from './notices.ts';
import { chooseDevice, useProject } from './project.ts';

const NOTICE = 'machine';

interface MachineState {
  /** This browser's, or the one that the project simulates. */
  readonly machine?: Machine;
  /** Why the project's listing cannot be read. */
  readonly problem?: string;
}

let runner: Runner | undefined;
export let runnerHasAgent = false;

export const useMachine = create<MachineState>(() => ({}));

/** Programs get it from `withRunner`, which guards the agent. */
export function currentRunner(): Runner {
  return (runner ??= createBrowserRunner());
}

export async function replaceRunner(options: DeviceOptions): Promise<void> {
  void runner?.dispose();
  runner = createBrowserRunner(options);
  runnerHasAgent = options.agentUrl !== undefined;
  await findDevices();
}

/** Lists the devices, now and whenever the project names another machine. */
export function followMachine(): void {
  useProject.subscribe(({ project, device }, before) => {
    if (project.machine === before.project.machine) return;
    useMachine.setState({}, true);
    void findDevices().then(() => {
      if (device === before.device) forgetMissingDevice();
    });
  });
  void findDevices();
}

/** Says what this browser lacks. A simulated machine has a banner of its own. */
export function announceMachine(): void {
  useMachine.subscribe(({ machine }) => {
    if (!machine?.notices.length || useProject.getState().project.machine !== '') return;
    const sentences = machine.notices.map((notice) => (notice.endsWith('.') ? notice : `${notice}.`));
    showNotice({ id: NOTICE, tone: 'info', text: sentences.join(' ') });
  });
}

/** A device that was picked on another machine would leave every run without one. */
function forgetMissingDevice(): void {
  const { machine } = useMachine.getState();
  if (machine && !deviceTags(machine.devices).includes(useProject.getState().device)) chooseDevice('');
}

async function findDevices(): Promise<void> {
  const asked = currentRunner();
  const listing = useProject.getState().project.machine;
  const isStale = (): boolean => asked !== runner || listing !== useProject.getState().project.machine;
  try {
    const machine = await asked.machine(listing);
    if (isStale()) return;
    dismissNotice(NOTICE);
    useMachine.setState({ machine }, true);
  } catch (error) {
    if (isStale()) return;
    if (error instanceof DiagnosticError) useMachine.setState({ problem: reasonOf(error) }, true);
    else showNotice({ id: NOTICE, tone: 'error', text: `The devices could not be listed: ${reasonOf(error)}` });
  }
}
