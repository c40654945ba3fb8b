/** How a project's program is run. The page and `syclpad run LINK` both ask here, so they cannot disagree. */
import type { ScriptProgram } from '../driver/script/build-script.ts';
import { splitCommandLine } from '../driver/split-command.ts';
import { encodeText } from '../formats/bytes.ts';
import { contentsOf, type Project } from './project.ts';

type Environment = ScriptProgram['environment'];

export interface RunSettings {
  readonly executable: Uint8Array;
  readonly args: readonly string[];
  readonly environment: Environment;
  readonly input: Uint8Array;
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly timeLimitSeconds?: number;
  readonly machine?: string;
}

export function runSettings(project: Project, program: ScriptProgram, device: string): RunSettings {
  return {
    executable: program.executable,
    // After a first word, the start of the arguments cannot be taken for a pasted prompt.
    args: [program.name, ...program.args, ...splitCommandLine(`program ${project.programArguments}`).slice(1)],
    environment: withDevice(program.environment, device),
    input: program.input ?? encodeText(project.input),
    files: contentsOf(project),
    timeLimitSeconds: project.timeLimitSeconds,
    machine: project.machine || undefined,
  };
}

/** What the user typed comes before the picker. */
export function withDevice(environment: Environment, device: string): Environment {
  if (device === '' || typedSelector(environment) !== undefined) return environment;
  return { ...environment, ONEAPI_DEVICE_SELECTOR: device };
}

/** The variable that takes the place of the device picker, if one is set. */
export function typedSelector(environment: Environment): string | undefined {
  return ['ONEAPI_DEVICE_SELECTOR', 'SYCL_DEVICE_FILTER'].find((name) => name in environment);
}
