import type { Plugin } from 'vite';

/** Monaco's core imports its diff editors and its experimental GPU renderer, though the page never makes one. */
const UNUSED_CLASSES = {
  'widget/diffEditor/diffEditorWidget': 'DiffEditorWidget',
  'widget/multiDiffEditor/multiDiffEditorWidget': 'MultiDiffEditorWidget',
  'gpu/viewGpuContext': 'ViewGpuContext',
  'viewParts/viewLinesGpu/viewLinesGpu': 'ViewLinesGpu',
  'viewParts/rulersGpu/rulersGpu': 'RulersGpu',
  'viewParts/gpuMark/gpuMark': 'GpuMarkOverlay',
};

export function leanMonaco(): Plugin {
  return {
    name: 'lean-monaco',
    enforce: 'pre',
    load(id) {
      const unused = Object.entries(UNUSED_CLASSES).find(([path]) => id.endsWith(`/vs/editor/browser/${path}.js`));
      return unused && `export class ${unused[1]} {}`;
    },
  };
}
