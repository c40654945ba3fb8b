import { ClipboardPaste } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { PhasesLog } from '../../engine/driver/graph/read-phases.ts';
import type { ActionReport } from '../../engine/driver/result.ts';
import { RELEASES, type ReleaseInfo } from '../../engine/releases.ts';
import type { Build } from '../../workers/browser/compiler-protocol.ts';
import { useBuild } from '../state/build.ts';
import { compiler } from '../state/compiler.ts';
import { Empty } from '../ui/Empty.tsx';
import { ToolButton } from '../ui/ToolButton.tsx';
import { ActionGraph } from './ActionGraph.tsx';
import { chooseGraph, pastedKey, useGraphChoice } from './graph-choice.ts';
import { PasteLogDialog } from './PasteLogDialog.tsx';
import type { ReadFile } from './StepFiles.tsx';

interface Shown {
  readonly key: string;
  readonly title: string;
  readonly actions: readonly ActionReport[];
  readonly remarks: readonly string[];
  readonly readFile?: ReadFile;
}

export default function GraphPane(): ReactNode {
  const { graph, build } = useBuild();
  const { log, chosen } = useGraphChoice();
  /** The text that the dialog opens with, while it is open. */
  const [pasted, setPasted] = useState<string>();
  const built = build?.graph === graph ? graphsOfBuild(build) : graphsInProgress(graph);
  const graphs = [...built, ...graphsOfLog(log)];
  const shown = graphs.find(({ key }) => key === chosen) ?? built.at(-1) ?? graphs[0];
  return (
    <div className="column">
      <div className="graph-source">
        {graphs.length > 1 ? (
          <select
            className="field field-code"
            aria-label="Graph"
            value={shown?.key}
            onChange={({ target }) => chooseGraph(target.value)}
          >
            {graphs.map(({ key, title }) => (
              <option key={key} value={key}>
                {title}
              </option>
            ))}
          </select>
        ) : (
          <code title={shown?.title}>{shown?.title}</code>
        )}
        <ToolButton icon={ClipboardPaste} label="Paste a log" iconOnly="phone" onClick={() => setPasted('')} />
      </div>
      {shown?.remarks.map((remark) => (
        <p key={remark} className="graph-remark muted">
          {remark}
        </p>
      ))}
      <div className="fill" onPaste={({ clipboardData }) => setPasted(clipboardData.getData('text'))}>
        {shown ? (
          <ActionGraph key={shown.key} actions={shown.actions} title={shown.title} readFile={shown.readFile} />
        ) : (
          <Empty title="No build to show">
            The driver turns a command line into steps for the host and for each target. After a build they are drawn
            here, with what became of each. You can also paste what a real DPC++ printed for -ccc-print-phases.
          </Empty>
        )}
      </div>
      {pasted !== undefined && <PasteLogDialog initialText={pasted} onClose={() => setPasted(undefined)} />}
    </div>
  );
}

/** The last graph keeps its key from when it was in progress, so that its zoom and selection stay. */
const LATEST = 'latest';

function graphsInProgress(actions: readonly ActionReport[]): Shown[] {
  return actions.length > 0 ? [{ key: LATEST, title: 'The latest build', actions, remarks: [] }] : [];
}

function graphsOfBuild({ commands, request }: Build): Shown[] {
  const { caveat }: ReleaseInfo = RELEASES[request.toolchain.release];
  return commands
    .map(({ command, graph }, index): Shown => ({
      key: index === commands.length - 1 ? LATEST : `command ${index}`,
      title: commands.length > 1 ? `${index + 1}. ${command}` : command,
      actions: graph,
      remarks: caveat === undefined ? [] : [caveat],
      readFile: (node, file) => compiler.nodeFile(request, { command: index, node, file }),
    }))
    .filter(({ actions }) => actions.length > 0);
}

function graphsOfLog(log: PhasesLog | undefined): Shown[] {
  return (log?.graphs ?? []).map((actions, index, { length }) => ({
    key: pastedKey(index),
    title: length > 1 ? `Pasted log, graph ${index + 1} of ${length}` : 'Pasted log',
    actions,
    remarks: log?.warnings ?? [],
  }));
}
