import type { ReactNode } from 'react';
import { DEFAULT_TOOLCHAIN, RELEASE_NAMES, type Release } from '../../engine/releases.ts';
import { useProject } from '../state/project.ts';
import { chooseRelease } from '../state/toolchain.ts';

export function ReleasePicker(): ReactNode {
  const release = useProject(({ project }) => project.toolchain.release);
  return (
    <select
      className="field"
      aria-label="Release"
      value={release}
      onChange={({ target }) => chooseRelease(target.value as Release)}
    >
      {RELEASE_NAMES.map((name) => (
        <option key={name} value={name}>
          {name === DEFAULT_TOOLCHAIN.release ? `${name} (today)` : name}
        </option>
      ))}
    </select>
  );
}
