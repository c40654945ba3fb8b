import type { ReactNode } from 'react';
import type { KernelSummary } from '../../workers/browser/compiler-protocol.ts';
import { showKernelCode } from '../state/view.ts';

/** Leads to the kernel's generated code. */
export function KernelName({ kernel }: { kernel: KernelSummary }): ReactNode {
  return (
    <button type="button" className="link" title={kernel.name} onClick={() => showKernelCode(kernel.key)}>
      <code>{kernel.label}</code>
    </button>
  );
}
