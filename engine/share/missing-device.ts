/** A link may ask for a device that its sender had and its reader has not. */
import { DiagnosticError } from '../diagnostic.ts';
import type { DeviceDescription } from '../runtime/device.ts';
import { deviceTags } from '../runtime/listing.ts';
import { type Environment, selectableDevices, SELECTION_VARIABLES, selectionSettings } from '../runtime/selection.ts';
import { defaultScore } from '../runtime/selection/scores.ts';

export interface MissingDevice {
  /** In lower case and without a full stop. */
  readonly message: string;
  readonly offer: Pick<DeviceDescription, 'name' | 'type'> & { readonly selector: string };
}

const SHELL_WORD = String.raw`(?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&'"\\])*`;
/** It captures an `export` before it, and the start of another assignment after it. */
const SELECTION_ASSIGNMENT = new RegExp(
  String.raw`(?<!\S)(export[ \t]+)?(?:${SELECTION_VARIABLES.join('|')})=${SHELL_WORD}[ \t]*(?:(?:;|&&)[ \t]*)?(?=(\w+=)?)`,
  'g',
);

export function findMissingDevice(
  devices: readonly DeviceDescription[],
  environment: Environment,
): MissingDevice | undefined {
  if (isSatisfied(devices, environment)) return undefined;
  const [best] = devices.toSorted((a, b) => defaultScore(b, devices) - defaultScore(a, devices));
  if (!best) return undefined;
  const wanted = selectionSettings(environment).join(' ').replace('ONEAPI_DEVICE_SELECTOR=', '');
  return {
    message: `this link asks for the device ${wanted}, which is not available here`,
    offer: { selector: deviceTags(devices)[devices.indexOf(best)] ?? '', name: best.name, type: best.type },
  };
}

/** A variable that is not well formed is the run's to explain. */
function isSatisfied(devices: readonly DeviceDescription[], environment: Environment): boolean {
  try {
    return selectableDevices(devices, environment).length > 0;
  } catch (error) {
    if (error instanceof DiagnosticError) return true;
    throw error;
  }
}

/** The commands without the variables that would overrule another choice of device. */
export function withoutSelection(commands: string): string {
  return commands.replace(SELECTION_ASSIGNMENT, (_, exported = '', next?: string) => (next ? String(exported) : ''));
}
