import type { Module } from './ir.ts';
import type { ConstantData } from './kernel.ts';
import { ConstantLayout } from './text/constant-layout.ts';
import { DebugInfo } from './text/debug-info.ts';
import { readOutline } from './text/outline.ts';
import { readFunction } from './text/read-function.ts';
import { TypeReader } from './text/read-type.ts';

/** Reads what `printModule` wrote. */
export function parseModule(text: string): Module {
  return parseOptimizedModule(text).module;
}

/** Reads LLVM's own text, and moves the globals that its code uses into one block. */
export function parseOptimizedModule(text: string): { module: Module; constants: ConstantData } {
  const outline = readOutline(text);
  const types = new TypeReader(outline.types);
  const layout = new ConstantLayout(outline, types);
  const debugInfo = new DebugInfo(outline.metadata);
  const functions = [...outline.symbols.values()]
    .filter(({ kind, isDefined }) => kind === 'function' && isDefined)
    .map(({ text: definition }) => readFunction(definition, types, layout, debugInfo));
  return { module: { functions }, constants: layout.data() };
}
