/** The part of the graph from one source to its object. */
import { fileNameOf } from '../../toolchain/files.ts';
import type { SourceInput } from '../command/command.ts';
import { hostBinding } from '../defects/architectures.ts';
import type { Build } from '../inputs.ts';
import { type Action, Lane, NO_LANE } from './action.ts';

export function hostLaneOf({ sycl }: Build): Lane {
  return sycl ? new Lane({ side: 'host' }) : NO_LANE;
}

export function stemOf({ name }: Pick<SourceInput, 'name'>): string {
  return fileNameOf(name).replace(/\.[^.]*$/, '');
}

/** With `-fsycl`, DPC++ takes C for C++. */
function readSource({ sycl }: Build, lane: Lane, source: SourceInput): Action {
  return lane.input('source', source.name, sycl ? 'c++' : source.language, source);
}

function preprocess(lane: Lane, text: Action): Action {
  return lane.step('preprocess', 'preprocessor', text.type === 'c' ? 'cpp-output' : 'c++-cpp-output', text);
}

export function compileDevices(build: Build, source: SourceInput): Action[] {
  return build.targets.map((target) => {
    const lane = Lane.of(target);
    return lane.step('compile-device', 'compiler', irTypeOf(build), preprocess(lane, readSource(build, lane, source)));
  });
}

/** In DPC++ the host pass needs a header that a device pass writes, and it takes that of the last target. */
export function compileHost(build: Build, source: SourceInput, devices: readonly Action[]): Action {
  const lane = hostLaneOf(build);
  const input = readSource(build, lane, source);
  const hasFooter = build.sycl && build.shape !== '2025.3';
  const text = preprocess(lane, hasFooter ? lane.step('append-footer', 'append-footer', 'c++', input) : input);
  const last = devices.at(-1);
  const ready = last?.target
    ? { ...lane.step('await-device', 'offload', text.type, text, last), boundTo: hostBinding(build, last.target) }
    : text;
  return lane.step('compile-host', 'compiler', irTypeOf(build), ready);
}

export function assembleHost(build: Build, ir: Action, role: 'assemble-host' | 'embed' = 'assemble-host'): Action {
  const lane = hostLaneOf(build);
  return lane.step(role, 'assembler', 'object', lane.step('generate-host', 'backend', 'assembler', ir));
}

function irTypeOf({ goal }: Build): string {
  return goal === 'syntax' ? 'none' : 'ir';
}
