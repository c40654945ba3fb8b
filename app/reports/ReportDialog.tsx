import type { ReactNode } from 'react';
import { closeDialog } from '../files/dialogs.ts';
import { runAsBefore } from '../state/run-project.ts';
import { isBusy, useRun } from '../state/run.ts';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { currentReport } from './current-report.ts';
import './reports.css';

export default function ReportDialog(): ReactNode {
  const busy = useRun(isBusy);
  const { markdown, hasRun, caveats } = currentReport();
  return (
    <Dialog title="Bug report" size="large" onClose={closeDialog}>
      <textarea className="field field-code report-text" aria-label="Markdown" readOnly value={markdown} />
      <p className="muted" role="status">
        {busy ? 'Running…' : caveats.join(' ') || 'Say above it what you expected to happen.'}
      </p>
      <div className="dialog-buttons">
        {!hasRun && (
          <button type="button" className="button" disabled={busy} onClick={runAsBefore}>
            Run the project
          </button>
        )}
        <CopyButton label="Copy" look="primary" text={markdown} />
      </div>
    </Dialog>
  );
}
