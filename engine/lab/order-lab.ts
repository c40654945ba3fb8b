/** Builds every order of a project's targets, and runs each on every device. */
import { errorAt } from '../diagnostic.ts';
import type { CommandBuild, ScriptProgram, ScriptResult } from '../driver/script/build-script.ts';
import { present } from '../expect.ts';
import { readExecutable } from '../formats/executable.ts';
import type { Project } from '../project/project.ts';
import { runSettings, type RunSettings } from '../project/run-settings.ts';
import type { DeviceIdentity } from '../runtime/device.ts';
import type { RunEvent } from '../runtime/events.ts';
import { deviceTags } from '../runtime/listing.ts';
import { SELECTION_VARIABLES } from '../runtime/selection.ts';
import { nameDevice } from '../runtime/selection/choose-device.ts';
import { imageLabel } from '../runtime/selection/image-fit.ts';
import type { NamedDevice } from '../runtime/selection/record.ts';
import { askForDevice } from './ask-for-device.ts';
import { CellRecorder, type Cell, type RunEnd } from './cell.ts';
import { MOST_TARGETS, permutations, targetsOf, withTargetOrder } from './target-orders.ts';

export interface LabBuild extends Pick<
  ScriptResult,
  'succeeded' | 'diagnostics' | 'log' | 'frontEndPasses' | 'program'
> {
  readonly commands: readonly Pick<CommandBuild, 'command' | 'graph'>[];
}

/** A rejection of either ends the lab, which is how it is stopped. */
export interface LabTools {
  /** Builds the project with other commands. Its cache must last from call to call. */
  build(command: string): Promise<LabBuild>;
  run(settings: RunSettings, onEvent: (event: RunEvent) => void): Promise<RunEnd>;
}

export interface Column {
  readonly device: NamedDevice;
  /** The variables with which its cells ask for it. */
  readonly settings: Readonly<Record<string, string>>;
}

export interface BundledImage {
  readonly label: string;
  readonly format: string;
  readonly bytes: number;
  readonly entries: readonly string[];
}

export interface BuiltOrder extends Pick<LabBuild, 'log' | 'commands'> {
  /** The first error, if the build failed. */
  readonly failure?: string;
  readonly images: readonly BundledImage[];
}

export interface Row {
  /** Empty when the commands name no targets. */
  readonly order: readonly string[];
  /** Absent until it has been built. */
  readonly build?: BuiltOrder;
  /** Those that have ended, by column. A failed build has none. */
  readonly cells: readonly Cell[];
}

export interface Matrix {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  /** How many times clang has parsed a source for it. What an earlier build parsed is not parsed again. */
  readonly frontEndPasses: number;
}

export const CELL_TIME_LIMIT_SECONDS = 30;

/** Throws a `DiagnosticError` if there are too many targets, or no order could give a program. */
export async function runOrderLab(
  project: Project,
  devices: readonly DeviceIdentity[],
  tools: LabTools,
  onProgress: (matrix: Matrix) => void = () => undefined,
): Promise<Matrix> {
  let matrix = emptyMatrix(project, devices);
  const change = (index: number, parts: Partial<Row>, passes = 0): void => {
    const { columns, rows, frontEndPasses } = matrix;
    matrix = {
      columns,
      rows: rows.with(index, { ...present(rows[index]), ...parts }),
      frontEndPasses: frontEndPasses + passes,
    };
    onProgress(matrix);
  };
  onProgress(matrix);

  for (const [index, { order }] of matrix.rows.entries()) {
    const built = await tools.build(withTargetOrder(project.command, order));
    change(index, { build: describeBuild(built) }, built.frontEndPasses);
    refuseHopeless(built);
    const { program } = built;
    if (!program) continue;
    const cells: Cell[] = [];
    for (const column of matrix.columns) {
      cells.push(await runCell(project, program, column, tools));
      change(index, { cells: [...cells] });
    }
  }
  return matrix;
}

function emptyMatrix({ command, toolchain }: Project, devices: readonly DeviceIdentity[]): Matrix {
  const targets = targetsOf(command);
  if (targets.length > MOST_TARGETS) {
    throw errorAt('order-lab', `the lab takes up to ${MOST_TARGETS} targets, and the command names ${targets.length}`);
  }
  const tags = deviceTags(devices);
  return {
    columns: devices.map((device, position) => ({
      device: nameDevice({ device, tag: present(tags[position]) }),
      settings: askForDevice(devices, position, toolchain),
    })),
    rows: permutations(targets).map((order) => ({ order, cells: [] })),
    frontEndPasses: 0,
  };
}

/** An error in the source is the same in every order, and no cache spares the pass that finds it again. */
function refuseHopeless({ succeeded, program, diagnostics, log, commands }: LabBuild): void {
  if (succeeded && !program) throw errorAt('order-lab', 'the commands link no program, so there is nothing to run');
  const failed = commands.at(-1)?.graph.find(({ status }) => status === 'failed');
  const isInSource = diagnostics.some(({ severity, locations }) => severity === 'error' && locations.length > 0);
  if (isInSource && (failed?.kind === 'compiler' || failed?.kind === 'preprocessor')) {
    throw errorAt('order-lab', `the program does not compile, whatever the order:\n${log}`);
  }
}

function describeBuild({ succeeded, diagnostics, log, commands, program }: LabBuild): BuiltOrder {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  const images = program ? readExecutable(program.executable).images : [];
  return {
    log,
    commands,
    failure: succeeded ? undefined : (error?.message ?? log),
    images: images.map((image) => ({
      label: imageLabel(image),
      format: image.format,
      bytes: image.code.length,
      entries: image.entries,
    })),
  };
}

async function runCell(
  project: Project,
  program: ScriptProgram,
  { device, settings }: Column,
  tools: LabTools,
): Promise<Cell> {
  const { environment, timeLimitSeconds = CELL_TIME_LIMIT_SECONDS, ...rest } = runSettings(project, program, '');
  const others = Object.entries(environment).filter(([name]) => !SELECTION_VARIABLES.includes(name));
  const recorder = new CellRecorder(device.tag);
  const request = { ...rest, timeLimitSeconds, environment: { ...Object.fromEntries(others), ...settings } };
  return recorder.finish(await tools.run(request, (event) => recorder.record(event)));
}
