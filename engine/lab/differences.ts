/** What differs between two cells of the order lab. Each side has marks on what the other lacks. */
import type { ActionReport } from '../driver/result.ts';
import { present } from '../expect.ts';
import type { Candidate, Offer, Selection } from '../runtime/selection/record.ts';
import type { Cell } from './cell.ts';
import type { BuiltOrder, BundledImage, Column, Matrix, Row } from './order-lab.ts';

export interface Place {
  readonly row: number;
  readonly column: number;
}

export interface Side {
  readonly order: readonly string[];
  readonly column: Column;
  readonly build: BuiltOrder;
  /** Absent after a failed build. */
  readonly cell?: Cell;
  readonly graph: readonly ActionReport[];
  /** The lines of the build's log, and of the run. */
  readonly output: readonly string[];
  readonly marks: {
    readonly graph: ReadonlySet<number>;
    readonly bundle: ReadonlySet<number>;
    readonly selection: ReadonlySet<Candidate | Offer>;
    readonly output: ReadonlySet<number>;
  };
}

/** Of a script's commands, the graphs are those of the last that both sides reached. A lone cell has no marks. */
export function compareCells({ rows, columns }: Matrix, places: readonly Place[]): Side[] {
  const reached = Math.min(...places.map(({ row }) => present(rows[row]?.build).commands.length));
  const sides = places.map((place): Omit<Side, 'marks'> => {
    const row = present(rows[place.row]);
    const build = present(row.build);
    const cell = row.cells[place.column];
    const output = [build.log, cell?.stdout, cell?.stderr].flatMap((text) => (text ? text.trimEnd().split('\n') : []));
    const graph = build.commands[reached - 1]?.graph ?? [];
    return { order: row.order, column: present(columns[place.column]), build, cell, graph, output };
  });
  return sides.map((own, index) => {
    const other = sides[1 - index] ?? own;
    const printed = new Set(other.output);
    const marks = {
      graph: differingActions(own.graph, other.graph),
      bundle: differingImages(own.build.images, other.build.images),
      selection: differingEntries(own.cell?.selections ?? [], other.cell?.selections ?? []),
      output: new Set(own.output.flatMap((line, number) => (printed.has(line) ? [] : number))),
    };
    return { ...own, marks };
  });
}

/** Another order renumbers nearly every node, so a node is known by what it is and what it is given, in order. */
function differingActions(own: readonly ActionReport[], other: readonly ActionReport[]): Set<number> {
  const signatures = (graph: readonly ActionReport[]): string[] => {
    const nameOf = (action: ActionReport | undefined): unknown =>
      action && [action.kind, action.lane, action.outputType, action.file];
    return graph.map((action) =>
      JSON.stringify([
        nameOf(action),
        action.inputs.map((id) => nameOf(graph[id])),
        action.bindings,
        action.status === 'failed',
      ]),
    );
  };
  const known = new Set(signatures(other));
  return new Set(signatures(own).flatMap((signature, id) => (known.has(signature) ? [] : id)));
}

/** The runtime goes by position, so an image in another place differs. */
function differingImages(own: readonly BundledImage[], other: readonly BundledImage[]): Set<number> {
  return new Set(own.flatMap((image, index) => (JSON.stringify(image) === JSON.stringify(other[index]) ? [] : index)));
}

/** The devices and images whose verdict or score is not the same on the other side. */
function differingEntries(own: readonly Selection[], other: readonly Selection[]): Set<Candidate | Offer> {
  const signatures = (selections: readonly Selection[]): [Candidate | Offer, string][] =>
    selections.flatMap((selection): [Candidate | Offer, string][] => {
      if (selection.about === 'device') {
        return selection.candidates.map((entry) => [
          entry,
          [selection.selector, entry.device.tag, entry.verdict, entry.score].join(),
        ]);
      }
      return selection.about === 'image'
        ? selection.offers.map((entry) => [entry, [selection.kernel, entry.label, entry.verdict].join()])
        : [];
    });
  const known = new Set(signatures(other).map(([, signature]) => signature));
  return new Set(signatures(own).flatMap(([entry, signature]) => (known.has(signature) ? [] : entry)));
}

/** For each device on which the order matters, two cells that show it. What a program prints is left out: it may be a time. */
export function orderEffects({ rows, columns }: Matrix): [Place, Place][] {
  return columns.flatMap((_, column): [Place, Place][] => {
    const outcomes = rows.map((row) => outcomeOf(row, column));
    const row = outcomes.findIndex((outcome) => outcome !== undefined && outcome !== outcomes[0]);
    return row < 0
      ? []
      : [
          [
            { row: 0, column },
            { row, column },
          ],
        ];
  });
}

function outcomeOf({ build, cells }: Row, column: number): string | undefined {
  if (build?.failure !== undefined) return 'not built';
  const cell = cells[column];
  return cell && [cell.verdict, cell.exitCode, ...cell.images].join();
}
