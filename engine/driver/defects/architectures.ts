/** The defects that bind an architecture to the wrong target, and what the tools then make of it. */
import { type Defect, hasDefect, type ToolchainChoice } from '../../releases.ts';
import type { Command } from '../command/command.ts';
import { isVendorGpu, type Target } from '../command/targets.ts';
import { type Action, bindingsOf } from '../graph/action.ts';
import { mismatchOf } from '../graph/mismatch.ts';
import type { Build } from '../inputs.ts';
import { defectError } from './defect-note.ts';
import type { Obstacle } from './obstacle.ts';

/** The command's targets, with the architectures that this toolchain gives them. */
export function bindArchitectures({ targets }: Command, toolchain: ToolchainChoice): readonly Target[] {
  const paired = hasDefect(toolchain, 'archs-by-position') ? pairByPosition(targets) : targets;
  return hasDefect(toolchain, 'default-arch-leaks') ? leakDefault(paired) : paired;
}

/** The driver lists the architectures as the options name them, then the default, and deals them out in turn. */
function pairByPosition(targets: readonly Target[]): Target[] {
  const takers = targets.filter(({ namedAt }) => namedAt !== undefined);
  const position = ({ namedAt }: Target): number => (typeof namedAt === 'number' ? namedAt : Number.MAX_SAFE_INTEGER);
  const dealt = takers.toSorted((a, b) => position(a) - position(b));
  return targets.map((target) => {
    const { architecture, namedAt } = dealt[takers.indexOf(target)] ?? target;
    return { ...target, architecture, namedAt };
  });
}

function leakDefault(targets: readonly Target[]): Target[] {
  let leaked: string | undefined;
  return targets.map((target) => {
    if (target.namedAt === 'default') leaked = target.architecture;
    return target.family === 'intel-gpu' ? { ...target, architecture: target.architecture ?? leaked } : target;
  });
}

/** What the host's `offload` node says that a device compilation is for. */
export function hostBinding({ toolchain, targets: [first] }: Build, compiled: Target): Target {
  return first && hasDefect(toolchain, 'toolchain-front')
    ? { ...first, architecture: compiled.architecture }
    : compiled;
}

/** Where a tool is given an architecture that it cannot use. */
export function findWrongArchitecture(build: Build, actions: readonly Action[]): Obstacle | undefined {
  for (const action of actions) {
    const defect = defectAt(action);
    const [target] = action.role === 'await-device' ? bindingsOf(action).filter(Boolean) : [action.target];
    const mismatch = defect && target && mismatchOf(target, build.targets);
    if (!mismatch) continue;
    const stop = (when: Obstacle['when'], message: string): Obstacle => {
      const diagnostic = defectError(defect, message, `at node ${actions.indexOf(action)}, ${mismatch}`);
      return { action, when, diagnostic };
    };
    const architecture = target.architecture ?? '';
    if (action.kind === 'backend-compiler') {
      return stop('running', `ocloc: Could not determine device target: ${architecture}; gen compiler command failed`);
    }
    if (!isVendorGpu(target)) continue;
    if (!build.omittedLibraries.includes('vendor')) return stop('planning', missingLibrary(target, architecture));
    if (architecture !== '') return stop('running', `unknown target CPU '${architecture}'`);
  }
  return undefined;
}

/** The defect that can have put a wrong architecture on a node that uses one. */
function defectAt({ role, kind, target }: Action): Defect | undefined {
  if (role === 'await-device') return 'toolchain-front';
  if (kind === 'backend-compiler') return 'default-arch-leaks';
  const usesArchitecture = role === 'compile-device' || role === 'generate-image';
  return usesArchitecture && target && isVendorGpu(target) ? 'archs-by-position' : undefined;
}

function missingLibrary({ family }: Target, architecture: string): string {
  return family === 'nvptx'
    ? `cannot find libdevice for ${architecture}. Provide path to different CUDA installation via --cuda-path, or pass -nocudalib to build without linking with libdevice.`
    : `cannot find ROCm device library for ${architecture}. Provide its path via --rocm-path or --rocm-device-lib-path, or pass -nogpulib to build without ROCm device library.`;
}
