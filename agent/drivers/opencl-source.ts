import { DeviceError } from './driver.ts';

const ALLOWED_PRAGMA = /^#pragma OPENCL (EXTENSION \w+ : enable|FP_CONTRACT OFF)$/gm;

/** Every spelling of a directive, the ways to hide one, and inline assembly. */
const FORBIDDEN = /[#\\]|\?\?|%:|\b(_Pragma|__pragma|__has_\w+|_*asm_*)\b/;

/** A driver's compiler would read any file that a source names, and quote it in the build log. */
export function refuseDirectives(code: Uint8Array): void {
  const found = FORBIDDEN.exec(Buffer.from(code).toString('latin1').replace(ALLOWED_PRAGMA, ''));
  if (found) throw new DeviceError('build', `the agent does not compile OpenCL C that holds '${found[0]}'`);
}
