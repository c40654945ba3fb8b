import { useMemo, useState, type ReactNode } from 'react';
import type { Finding } from '../../../engine/diagnostic.ts';
import { delinearize, product, SpacePlane, workItemOf, type WorkItem } from '../../../engine/trace/index-space.ts';
import { pictureOf, type LaunchPicture } from '../../../engine/trace/launch-picture.ts';
import { numberedTitle } from '../../../engine/trace/names.ts';
import type { TracedLaunch } from '../../../engine/trace/records.ts';
import { useProblems } from '../../state/problems.ts';
import { Empty } from '../../ui/Empty.tsx';
import { formatCount, formatId, formatSizes } from '../format.ts';
import { revealSource } from '../reveal-source.ts';
import type { ViewProps } from '../RunPane.tsx';
import { useSelection } from '../selection.ts';
import type { Point } from '../stage/camera.ts';
import { Canvas } from '../stage/Canvas.tsx';
import { Legend } from '../stage/Legend.tsx';
import { ARROWS, Stage } from '../stage/Stage.tsx';
import { drawSpace, groupScale } from './draw-space.ts';

const SCENE = { zooms: 'both', maxScale: 96, inset: { left: 18, top: 16, right: 18, bottom: 8 } } as const;
/** In pixels: at this size, a marked work-item shows among its neighbours. */
const MARK_SCALE = 12;
const MARK_BUTTONS = 8;

const NOTES: Record<LaunchPicture['form'], string | undefined> = {
  plain: undefined,
  hierarchical: 'A hierarchical kernel: each work-group runs its work-items as a loop.',
  reduction: 'A reduction: it runs as fewer work-items, each of which takes several of these indices in turn.',
};

export function SpaceView({ trace, selected }: ViewProps): ReactNode {
  const finding = useSelection((selection) => selection.finding);
  if (selected.kind === 'wait' || !selected.launch) {
    return (
      <Empty title="Select a kernel">
        Only a kernel that ran has an index space, and {numberedTitle(trace, selected)} is not one.
      </Empty>
    );
  }
  const { id, launch } = selected;
  const key = JSON.stringify([launch.name, launch.space, launch.stated, finding]);
  return <LaunchSpace key={key} command={id} launch={launch} opened={finding} />;
}

interface Props {
  readonly command: number;
  readonly launch: TracedLaunch;
  readonly opened: Finding | undefined;
}

function LaunchSpace({ command, launch, opened }: Props): ReactNode {
  const diagnostics = useProblems((state) => state.diagnostics);
  const { space, form, marks } = useMemo(() => {
    const items = [opened, ...diagnostics.map(({ finding }) => finding)].flatMap((finding) => finding?.workItems ?? []);
    return pictureOf(
      launch,
      items.filter((item) => item.command === command).map(({ globalId }) => globalId),
    );
  }, [launch, command, opened, diagnostics]);
  const plane = useMemo(() => new SpacePlane(space, launch.subGroupSize), [space, launch]);
  const [cursor, setCursor] = useState<{ readonly item: number; readonly leastScale?: number }>({
    item: marks[0] ?? 0,
    // A vast space opens on its first work-groups, unless there are marks to take in.
    leastScale: marks.length > 0 ? 0 : 3 * (groupScale(plane) ?? 0),
  });
  const [hovered, setHovered] = useState<number>();
  const count = product(space.global);
  const item = Math.min(cursor.item, count - 1);
  const hasSubGroups = space.local !== undefined && form !== 'hierarchical';

  const itemAt = ({ x, y }: Point): number | undefined => plane.itemAt(Math.floor(x), Math.floor(y));
  const moveTo = (target: number | undefined): boolean => {
    if (target !== undefined) setCursor({ item: target });
    return target !== undefined;
  };
  const onKey = (key: string): boolean => {
    if (key === 'Enter') revealSource(launch.location);
    const arrow = ARROWS[key];
    return key === 'Enter' || moveTo(arrow ? plane.neighbourOf(item, arrow) : { Home: 0, End: count - 1 }[key]);
  };
  const legend = {
    'swatch-groups':
      space.local && `${formatCount(count / product(space.local))} work-groups of ${formatSizes(space.local)}`,
    'swatch-sub-groups': hasSubGroups && `sub-groups of ${launch.subGroupSize}`,
    'tone-kernel': !space.local && `${formatSizes(space.global)} work-items, in no work-groups`,
    'swatch-marked': marks.length > 0 && 'in a finding',
  };
  return (
    <>
      {NOTES[form] && <p className="run-note">{NOTES[form]}</p>}
      {marks.length > 0 && (
        <div className="marked-items" role="group" aria-label="Work-items in findings">
          {marks.slice(0, MARK_BUTTONS).map((mark) => (
            <button
              key={mark}
              type="button"
              className="button"
              onClick={() => setCursor({ item: mark, leastScale: MARK_SCALE })}
            >
              work-item {formatId(delinearize(mark, space.global))}
            </button>
          ))}
        </div>
      )}
      <Stage
        label="Index space"
        scene={{ ...SCENE, world: plane }}
        focus={{ ...plane.cellOf(item), width: 1, height: 1, key: cursor, leastScale: cursor.leastScale }}
        legend={<Legend items={legend} />}
        readout={
          <ItemFacts item={workItemOf(space, launch.subGroupSize, hovered ?? item)} hasSubGroups={hasSubGroups} />
        }
        onPick={(point) => moveTo(itemAt(point))}
        onHover={(point) => setHovered(point && itemAt(point))}
        onKey={onKey}
      >
        {(view) => (
          <Canvas view={view} draw={(brush) => drawSpace(brush, { plane, hasSubGroups, marks, cursor: item })} />
        )}
      </Stage>
    </>
  );
}

function ItemFacts({ item: { globalId, group }, hasSubGroups }: { item: WorkItem; hasSubGroups: boolean }): ReactNode {
  return (
    <>
      <strong>work-item {formatId(globalId)}</strong>
      {group && ` · work-group ${formatId(group.id)} · local id ${formatId(group.localId)}`}
      {group && hasSubGroups && ` · sub-group ${group.subGroup}, lane ${group.lane}`}
    </>
  );
}
