import { parseScript } from '../../engine/driver/script/parse-script.ts';
import { withDevice } from '../../engine/project/run-settings.ts';
import { findMissingDevice, withoutSelection } from '../../engine/share/missing-device.ts';
import { TYPE_NAMES } from '../shell/devices.ts';
import { useMachine } from '../state/machine.ts';
import { dismissNotice, showNotice } from '../state/notices.ts';
import { chooseDevice, updateProject, useProject } from '../state/project.ts';
import { asSentence } from '../ui/format.ts';

const NOTICE = 'link-device';

/** Follows the devices, which may be listed late or come with an agent, until the user has made another choice. */
export function offerAnotherDevice(): void {
  const { project, device, opening } = useProject.getState();
  const { commands } = parseScript(project.command);
  const last = commands.findLast(({ kind }) => kind === 'run') ?? commands.findLast(({ kind }) => kind !== 'other');
  const environment = withDevice(last?.variables ?? {}, device);

  let isMissing = false;
  const review = (): void => {
    const { machine } = useMachine.getState();
    const missing = machine && findMissingDevice(machine.devices, environment);
    isMissing = missing !== undefined;
    if (!missing) return dismissNotice(NOTICE);
    const perform = (): void => {
      const command = withoutSelection(project.command);
      if (command !== project.command) updateProject({ command });
      chooseDevice(missing.offer.selector);
    };
    const action = { label: `Use the ${TYPE_NAMES[missing.offer.type]}`, perform };
    showNotice({
      id: NOTICE,
      tone: 'warning',
      text: `${asSentence(missing.message)} It can run on ${missing.offer.name}.`,
      action,
    });
  };
  review();
  const stopReviewing = useMachine.subscribe(review);
  const stopWatching = useProject.subscribe((now) => {
    if (now.opening === opening && now.device === device && now.project.command === project.command) return;
    stopReviewing();
    stopWatching();
    dismissNotice(NOTICE);
    // A lesson or a new project keeps the picker's choice, and must not be left with a device that is not there.
    if (isMissing && now.opening !== opening && now.device === device && !now.project.untrusted) chooseDevice('');
  });
}
