import { listingLines } from '../../engine/runtime/listing.ts';
import { selectionSettings, visibleDevices } from '../../engine/runtime/selection.ts';
import { openRunner } from '../open-runner.ts';
import { readFlags } from '../options.ts';
import type { Report } from '../report.ts';
import { EXIT, wrongCall } from '../status.ts';

export async function devices(args: readonly string[], report: Report): Promise<number> {
  const { flags, agentUrl } = readFlags(args, report);
  const [unknown] = flags;
  if (unknown !== undefined) throw wrongCall(`unknown argument '${unknown}'`);
  const runner = await openRunner(agentUrl);
  const machine = await runner.machine().finally(() => runner.dispose());

  // Listed first and filtered afterwards, so that each keeps the number by which a selector names it.
  const lines = listingLines(machine.devices);
  const visible = visibleDevices(machine.devices, process.env).map((device) => lines[machine.devices.indexOf(device)]);
  process.stdout.write(visible.map((line = '') => `${line}\n`).join(''));
  if (visible.length < lines.length) {
    const settings = selectionSettings(process.env).join(' ');
    report.note('devices', `${settings} hides ${lines.length - visible.length} of the ${lines.length} devices`);
  }
  for (const notice of machine.notices) report.note('devices', notice);
  return EXIT.success;
}
