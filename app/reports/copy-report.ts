import { showDialog } from '../files/dialogs.ts';
import { showNotice } from '../state/notices.ts';
import { copyText } from '../ui/clipboard.ts';

export async function copyBugReport(): Promise<void> {
  const writing = import('./current-report.ts').then(({ currentReport }) => currentReport());
  if (!(await copyText(writing.then(({ markdown }) => markdown)))) return;
  const { caveats } = await writing;
  showNotice({
    id: 'bug-report',
    tone: caveats.length > 0 ? 'warning' : 'info',
    text: ['The bug report is copied, ready to paste into a GitHub issue.', ...caveats].join(' '),
    action: { label: 'Show it', perform: () => showDialog({ kind: 'report' }) },
  });
}
