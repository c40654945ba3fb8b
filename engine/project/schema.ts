/** Checks a project that comes from outside: from storage, a link or a zip. */
import * as v from 'valibot';
import { DEFAULT_TOOLCHAIN, DEFECT_NAMES, FAULT_NAMES, RELEASE_NAMES } from '../releases.ts';
import { fileNameProblem, type Project } from './project.ts';

const Defects = v.pipe(v.array(v.picklist(DEFECT_NAMES)), v.readonly());

export const ToolchainSchema = v.object({
  release: v.picklist(RELEASE_NAMES),
  fixes: Defects,
  defects: Defects,
  faults: v.pipe(v.array(v.picklist(FAULT_NAMES)), v.readonly()),
});

const Text = v.optional(v.string(), '');

export const ProjectSchema: v.GenericSchema<unknown, Project> = v.pipe(
  v.object({
    files: v.pipe(v.array(v.object({ name: v.string(), text: v.string() })), v.minLength(1)),
    dataFiles: v.optional(v.array(v.object({ name: v.string(), bytes: v.instance(Uint8Array) })), []),
    command: v.string(),
    programArguments: Text,
    input: Text,
    toolchain: v.optional(ToolchainSchema, DEFAULT_TOOLCHAIN),
    machine: Text,
    notes: Text,
    expectedOutput: Text,
    timeLimitSeconds: v.optional(v.pipe(v.number(), v.finite(), v.gtValue(0))),
    untrusted: v.optional(v.boolean()),
  }),
  v.check(({ files, dataFiles }) => {
    const all = [...files, ...dataFiles];
    return all.every(({ name }, index) => fileNameProblem(name, all.slice(0, index)) === undefined);
  }, 'a file has a name that a project cannot hold'),
);
