/** One source through clang, and the result cut into host code and device code. */
import { decodeText } from '../formats/bytes.ts';
import { isLocal, readOutline, type Outline } from '../ir/text/outline.ts';
import { present } from '../expect.ts';
import type { Language } from '../toolchain/clang-flags.ts';
import { hashOf } from '../toolchain/hash.ts';
import { isToolchainPath } from '../toolchain/layout.ts';
import { readAnnotations, type Annotation } from './annotations.ts';
import { aspectNames } from './aspects.ts';
import type { CompileContext } from './context.ts';
import { printDeviceUnit, type KernelEntry } from './device-unit.ts';
import { findKernels, type FoundKernel } from './find-kernels.ts';
import { pairKernels, withCaptures, type ComparableKernel } from './pair-kernels.ts';
import { setUpParsing } from './parsing.ts';
import { judgeRestrictions } from './restrictions.ts';
import { reportingFailures, runForOutput } from './run-tool.ts';
import { surveySource, type SourceSurvey } from './source-survey.ts';
import { deviceHalf, hostHalf } from './split-module.ts';
import { refuseImplicitThis } from './this-capture.ts';
import { dropTypesAndVariables, keepUserLines } from './user-lines.ts';

export interface FrontEndOptions {
  readonly language: Language;
  readonly sycl: boolean;
  readonly standard?: string;
  /** For `clang -cc1`: macros, include folders and warnings. */
  readonly flags: readonly string[];
  /** `NAME` or `NAME=VALUE`. If the user's files mention one, or `__SYCL_DEVICE_ONLY__`, a second pass defines them. */
  readonly deviceMacros?: readonly string[];
}

export interface FrontEndResult {
  readonly hostIr: string;
  readonly deviceIr: string;
  /** The absolute paths of the user's files that were read. */
  readonly dependencies: readonly string[];
}

interface Pass {
  readonly outline: Outline;
  readonly annotations: readonly Annotation[];
  readonly kernels: readonly ComparableKernel[];
  readonly opened: readonly string[];
}

export function runFrontEnd(context: CompileContext, path: string, options: FrontEndOptions): Promise<FrontEndResult> {
  return reportingFailures(context, async () => {
    const survey = surveySource(context.files, path, options.flags);
    const macros = ['__SYCL_DEVICE_ONLY__', ...(options.deviceMacros ?? [])];
    const needsDevicePass = options.sycl && macros.some((macro) => survey.mentions(macro.replace(/=.*/, '')));
    const run = (flags: readonly string[]): Promise<Pass> =>
      runPass(context, path, { ...options, flags }, survey, needsDevicePass);

    const host = await run(options.flags);
    const device = needsDevicePass ? await run([...options.flags, '-w', ...macros.map((macro) => `-D${macro}`)]) : host;
    const partners = needsDevicePass ? pairKernels(host.kernels, device.kernels) : host.kernels;

    const keyed = await assignKeys(host, path);
    const kernels = partners.map((partner, index) => toEntry(context, partner, present(keyed[index])));
    const unit = { kernels, outline: deviceHalf(device.outline, kernels, device.annotations) };
    await judgeRestrictions(context, unit, 'compile');
    return {
      hostIr: hostHalf(host.outline, keyed),
      deviceIr: printDeviceUnit(unit),
      dependencies: [...new Set([...host.opened, ...device.opened])].filter((file) => !isToolchainPath(file)),
    };
  });
}

async function runPass(
  context: CompileContext,
  path: string,
  options: FrontEndOptions,
  survey: SourceSurvey,
  withTypes: boolean,
): Promise<Pass> {
  const { args: parsing, inputs } = await setUpParsing(context, options, survey);
  const args = [
    ...parsing,
    // The optimiser comes later: it would erase the evidence of broken restrictions.
    ...[
      '-emit-llvm',
      '-disable-llvm-passes',
      `-debug-info-kind=${withTypes ? 'standalone' : 'line-tables-only'}`,
      '-dwarf-version=4',
    ],
    // As C++ allows, a product and a sum in one expression may be fused. A precompiled header does not mind this option.
    '-ffp-contract=on',
    ...options.flags,
    ...['-x', options.language, path],
  ];
  const { bytes, opened } = await runForOutput(context, args, inputs);

  const outline = readOutline(decodeText(bytes));
  keepUserLines(outline);
  const annotations = readAnnotations(outline);
  const kernels = findKernels(outline, annotations).map((kernel) => withCaptures(kernel, outline));
  refuseImplicitThis(kernels, outline, context.files);
  if (withTypes) dropTypesAndVariables(outline);
  return { outline, annotations, kernels, opened };
}

/** Another source may have a different kernel of the same name with internal linkage, so such a key names its source. */
async function assignKeys({ outline, kernels }: Pass, path: string): Promise<(FoundKernel & { key: string })[]> {
  const exported = [...outline.symbols.values()].filter(
    ({ isDefined, linkage }) => isDefined && linkage === 'external',
  );
  const source = await hashOf(path, ...exported.map(({ name }) => name));
  return Promise.all(
    kernels.map(async (kernel) => {
      const owner = isLocal(present(outline.symbols.get(kernel.symbol))) ? source : '';
      return { ...kernel, key: `${kernel.name}@${(await hashOf(owner, kernel.symbol)).slice(0, 12)}` };
    }),
  );
}

/** The device pass gives the code and its attributes; host code knows the kernel by the host's name and key. */
function toEntry(
  context: CompileContext,
  device: FoundKernel,
  { name, key }: { name: string; key: string },
): KernelEntry {
  const { symbol, location, argumentBytes, dimensions, hasWorkGroups, subGroupSize, requiredWorkGroupSize } = device;
  const aspects = aspectNames(context.toolchain, device.aspectValues);
  return {
    symbol,
    key,
    name,
    location,
    argumentBytes,
    dimensions,
    hasWorkGroups,
    subGroupSize,
    requiresSubGroupSize: device.requiresSubGroupSize,
    requiredWorkGroupSize,
    aspects,
  };
}
