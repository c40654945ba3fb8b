import type { Module } from '../../engine/ir/ir.ts';
import { instructionsOf } from '../../engine/ir/rewrite.ts';

/** Everything that a module says, as plain data, with registers and blocks numbered. It owes nothing to the printer. */
export function shapeOf({ functions }: Module) {
  return functions.map((fn) => {
    const named = [...fn.blocks, ...fn.parameters, ...instructionsOf(fn).map(({ result }) => result)];
    const plain = (key, value) => {
      if (typeof value === 'bigint') return String(value);
      if (value?.kind === 'register') return { register: named.indexOf(value), type: value.type };
      if (value?.instructions) return { block: named.indexOf(value) };
      return value === false || (key === 'flags' && value?.length === 0) ? undefined : value;
    };
    return JSON.parse(JSON.stringify({ ...fn, blocks: fn.blocks.map(({ instructions }) => instructions) }, plain));
  });
}
