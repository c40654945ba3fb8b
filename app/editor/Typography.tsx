import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProjectFile } from '../../engine/project/project.ts';
import { isCodeName } from '../../engine/source/file-kinds.ts';
import { findLookalikes, type Lookalike, replaceLookalikes } from '../../engine/source/typography.ts';
import { updateProject, useProject } from '../state/project.ts';
import { countOf } from '../ui/format.ts';

/** So that a keystroke scans only the file that it changed. */
const scanned = new WeakMap<ProjectFile, readonly Lookalike[]>();

/** Offers to mend characters that came with code pasted from slides. */
export function Typography(): ReactNode {
  const files = useProject(({ project }) => project.files);
  const spoilt = files.filter((file) => lookalikesIn(file).length > 0);
  const [first] = spoilt;
  if (!first) return null;

  const names = spoilt.flatMap(lookalikesIn).map(({ name }) => name);
  const counts = [...new Set(names)].map((name) => countOf(names.filter((other) => other === name).length, name));
  const mend = (file: ProjectFile): ProjectFile =>
    spoilt.includes(file) ? { ...file, text: replaceLookalikes(file.text) } : file;
  return (
    <div className="notice notice-warning" role="status">
      <TriangleAlert size={16} />
      <p>
        {spoilt.length === 1 ? `${first.name} has` : `${spoilt.length} files have`}{' '}
        {new Intl.ListFormat('en-GB').format(counts)}
        <span className="wide-only">, as code from slides and PDFs often does</span>.
      </p>
      <button type="button" className="link" onClick={() => updateProject({ files: files.map(mend) })}>
        Use plain characters
      </button>
    </div>
  );
}

function lookalikesIn(file: ProjectFile): readonly Lookalike[] {
  const found = scanned.get(file) ?? (isCodeName(file.name) ? findLookalikes(file.text) : []);
  scanned.set(file, found);
  return found;
}
