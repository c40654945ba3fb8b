import type { Bar } from '../../engine/trace/timeline.ts';

/** Each is a CSS variable of run.css, and a class that sets `--tone` to it. */
export type Tone = 'tone-kernel' | 'tone-copy' | 'tone-transfer' | 'tone-host' | 'tone-idle';

export const TONES: Record<Bar['kind'], Tone> = {
  kernel: 'tone-kernel',
  copy: 'tone-copy',
  fill: 'tone-copy',
  'update-host': 'tone-copy',
  transfer: 'tone-transfer',
  'host-task': 'tone-host',
  'host-accessor': 'tone-host',
  'write-back': 'tone-host',
  'initial-contents': 'tone-host',
  barrier: 'tone-idle',
  empty: 'tone-idle',
  wait: 'tone-idle',
  batch: 'tone-idle',
  prepare: 'tone-idle',
};
