import { printable } from '../../engine/printable.ts';
import { listingLine } from '../../engine/runtime/listing.ts';
import { selectionEnvironment, selectionSettings, sightDevices } from '../../engine/runtime/selection.ts';
import { offerMachine } from '../machine.ts';
import { openRunner } from '../open-runner.ts';
import { readFlags } from '../options.ts';
import type { Report } from '../report.ts';
import { EXIT, wrongCall } from '../status.ts';

export async function devices(args: readonly string[], report: Report): Promise<number> {
  const { flags, agentUrl, machine: listing } = readFlags(args, report);
  const [unknown] = flags;
  if (unknown !== undefined) throw wrongCall(`unknown argument '${unknown}'`);
  const runner = await openRunner(agentUrl);
  const machine = await runner.machine(listing).finally(() => runner.dispose());

  const sightings = sightDevices(machine.devices, process.env);
  const visible = sightings.filter(({ hidden }) => hidden === undefined);
  process.stdout.write(visible.map(({ device, tag }) => `${printable(listingLine(device, tag))}\n`).join(''));
  if (visible.length < sightings.length) {
    const settings = selectionSettings(process.env).join(' ');
    report.note('devices', `${settings} hides ${sightings.length - visible.length} of the ${sightings.length} devices`);
  }
  if (visible.length === 0) {
    const settings = selectionEnvironment(process.env);
    offerMachine([{ about: 'device', selector: 'default', settings, candidates: [] }], false, report);
  }
  for (const notice of machine.notices) report.note('devices', notice);
  return EXIT.success;
}
