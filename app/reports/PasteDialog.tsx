import { useDeferredValue, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { reasonOf } from '../../engine/diagnostic.ts';
import { type Reading, readReport } from '../../engine/reports/read/read-report.ts';
import { VERBATIM } from '../editor/verbatim.ts';
import { closeDialog } from '../files/dialogs.ts';
import { ShowLines } from '../files/Finding.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Empty } from '../ui/Empty.tsx';
import { asSentence } from '../ui/format.ts';
import { Findings } from './Findings.tsx';
import { Restoration } from './Restoration.tsx';
import './reports.css';

/** It stays when the dialog closes, so that another of the report's attempts can be tried. */
let lastPasted = '';

function remember(text: string): string {
  return (lastPasted = text);
}

function selectLines(field: HTMLTextAreaElement, first: number, last: number): void {
  const lines = field.value.split('\n');
  const endOf = (count: number): number => lines.slice(0, count).join('\n').length;
  const start = first > 1 ? endOf(first - 1) + 1 : 0;
  // A field scrolls to its caret when it takes the focus, and not to a selection.
  field.setSelectionRange(start, start);
  field.focus();
  field.setSelectionRange(start, endOf(last));
}

function read(text: string): Reading | string {
  try {
    return readReport(text);
  } catch (error) {
    return asSentence(reasonOf(error));
  }
}

export default function PasteDialog(): ReactNode {
  const [text, setText] = useState(lastPasted);
  const [picksApart, setPicksApart] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  // The next paste then replaces the last.
  useEffect(() => field.current?.select(), []);
  const settled = useDeferredValue(text);
  const reading = useMemo(() => read(settled), [settled]);

  const findings = (): ReactNode => {
    if (typeof reading === 'string') return <Empty title="This text cannot be read">{reading}</Empty>;
    if (settled.trim() === '') {
      return (
        <Empty title="What is found appears here">
          The code, the commands, the variables, the devices and a release to try them on.
        </Empty>
      );
    }
    if (reading.isEmpty) {
      return (
        <Empty title="Nothing was found">
          {['There is no code, compiler command, device listing or known error in this text.', ...reading.notes].join(
            ' ',
          )}
        </Empty>
      );
    }
    if (reading.restored && !picksApart) {
      return <Restoration reading={reading} project={reading.restored} onPickApart={() => setPicksApart(true)} />;
    }
    return <Findings key={settled} reading={reading} />;
  };
  return (
    <Dialog title="Paste a bug report" size="large" onClose={closeDialog}>
      <div className="paste-report">
        <textarea
          className="field field-code report-text"
          aria-label="Text of the issue"
          placeholder="Paste an issue, a terminal's output, or a log from make, ninja or lit."
          value={text}
          ref={field}
          onChange={({ target }) => {
            setText(remember(target.value));
            setPicksApart(false);
          }}
          {...VERBATIM}
        />
        <section className="paste-findings" aria-label="What was found">
          <ShowLines value={(first, last) => field.current && selectLines(field.current, first, last)}>
            {findings()}
          </ShowLines>
        </section>
      </div>
    </Dialog>
  );
}
