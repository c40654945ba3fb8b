import { CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diagnostic, DiagnosticNote } from '../../engine/diagnostic.ts';
import { editorPlace } from '../project/locations.ts';
import { FindingLink } from '../run/FindingLink.tsx';
import { useLiveProblems } from '../state/live-problems.ts';
import { useProblems } from '../state/problems.ts';
import { useProject } from '../state/project.ts';
import { revealInEditor } from '../state/view.ts';
import { countOf } from '../ui/format.ts';

const ICONS = { error: CircleX, warning: TriangleAlert, note: Info };
const SEVERITIES = ['error', 'warning', 'note'] as const;

export function Problems(): ReactNode {
  const typed = useLiveProblems((state) => state.diagnostics);
  const diagnostics = [...typed, ...useProblems((state) => state.diagnostics)];
  if (diagnostics.length === 0) return null;
  const counts = SEVERITIES.flatMap((severity) => {
    const count = diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
    return count > 0 ? [countOf(count, severity)] : [];
  });
  return (
    <details className="problems" open>
      <summary>{counts.join(', ')}</summary>
      <ul aria-label="Problems">
        {diagnostics.map((diagnostic, index) => (
          <Problem key={index} diagnostic={diagnostic} />
        ))}
      </ul>
    </details>
  );
}

function Problem({ diagnostic }: { diagnostic: Diagnostic }): ReactNode {
  const { severity, message, locations, notes = [] } = diagnostic;
  const Icon = ICONS[severity];
  return (
    <li className="problem">
      <Icon size={15} className={`severity-${severity}`} role="img" aria-label={severity} />
      <div>
        <Message message={message} location={locations[0]} />
        {notes.map((note, index) => (
          <div key={index} className="problem-note">
            <Message {...note} />
          </div>
        ))}
        <FindingLink diagnostic={diagnostic} />
      </div>
    </li>
  );
}

function Message({ message, location }: DiagnosticNote): ReactNode {
  const sources = useProject(({ project }) => project.files);
  const place = location && editorPlace(location, sources);
  if (!place) return <p className="problem-message">{message}</p>;
  return (
    <button type="button" className="problem-message" onClick={() => revealInEditor(place)}>
      {message}{' '}
      <code className="link">
        {place.file}:{place.line}:{place.column}
      </code>
    </button>
  );
}
