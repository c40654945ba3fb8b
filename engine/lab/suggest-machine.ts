/** Which stock machine has a device that a selector looked for in vain. */
import { parseMachine } from '../runtime/machine-listing.ts';
import { selectableDevices } from '../runtime/selection.ts';
import { chosenOf, type DeviceSelection, type Selection } from '../runtime/selection/record.ts';
import { STOCK_MACHINES, STOCK_NAMES, type StockName } from './machines.ts';

/** A program that went on to choose an image and ended well was only asking, and needs no offer. */
export function suggestMachine(selections: readonly Selection[], succeeded: boolean): StockName | undefined {
  if (succeeded && selections.some(({ about }) => about === 'image')) return undefined;
  const last = selections.findLast((selection) => selection.about === 'device');
  return last && machineFor(last);
}

/** Undefined if the selector found a device, or if no stock machine would help. */
function machineFor({ selector, settings, candidates }: DeviceSelection): StockName | undefined {
  if (chosenOf(candidates)) return undefined;
  const isTyped = selector === 'gpu' || selector === 'cpu' || selector === 'accelerator';
  const countIn = (name: StockName): number =>
    selectableDevices(parseMachine(STOCK_MACHINES[name].listing).devices, settings).filter(
      ({ device }) => !isTyped || device.type === selector,
    ).length;
  const suitable = STOCK_NAMES.filter((name) => countIn(name) > 0);
  // What any other selector wants is the program's secret, so it is offered the widest choice.
  return isTyped || selector === 'default' ? suitable[0] : suitable.sort((a, b) => countIn(b) - countIn(a))[0];
}
