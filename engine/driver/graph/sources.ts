/** The part of the graph from one source to its object. */
import { fileNameOf } from '../../toolchain/files.ts';
import type { SourceInput } from '../command/command.ts';
import type { Target } from '../command/targets.ts';
import type { Build } from '../inputs.ts';
import { type Action, Lane, NO_LANE } from './action.ts';

export function hostLaneOf({ sycl }: Build): Lane {
  return sycl ? new Lane({ side: 'host' }) : NO_LANE;
}

/** C has no kernels. */
export function targetsOf(build: Build, source: SourceInput): readonly Target[] {
  return source.language === 'c++' ? build.targets : [];
}

export function stemOf({ name }: Pick<SourceInput, 'name'>): string {
  return fileNameOf(name).replace(/\.[^.]*$/, '');
}

export function preprocess(lane: Lane, source: SourceInput): Action {
  const input = lane.input('source', source.name, source.language, source);
  return lane.step('preprocess', 'preprocessor', source.language === 'c' ? 'cpp-output' : 'c++-cpp-output', input);
}

export function compileDevice(build: Build, source: SourceInput, target: Target): Action {
  const lane = Lane.of(target);
  return lane.step('compile-device', 'compiler', irTypeOf(build), preprocess(lane, source));
}

/** In DPC++ the host pass needs a header that a device pass writes, and it takes that of the last target. */
export function compileHost(build: Build, source: SourceInput, devices: readonly Action[]): Action {
  const lane = hostLaneOf(build);
  const text = preprocess(lane, source);
  const last = devices.at(-1);
  const ready = last ? lane.step('await-device', 'offload', text.type, text, last) : text;
  return lane.step('compile-host', 'compiler', irTypeOf(build), ready);
}

export function assembleHost(build: Build, ir: Action, role: 'assemble-host' | 'embed' = 'assemble-host'): Action {
  const lane = hostLaneOf(build);
  return lane.step(role, 'assembler', 'object', lane.step('generate-host', 'backend', 'assembler', ir));
}

function irTypeOf({ goal }: Build): string {
  return goal === 'syntax' ? 'none' : 'ir';
}
