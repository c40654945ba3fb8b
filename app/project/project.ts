import * as v from 'valibot';

const FileSchema = v.object({ name: v.string(), text: v.string() });

export const ProjectSchema = v.object({
  files: v.pipe(
    v.array(FileSchema),
    v.minLength(1),
    v.check((files) => files.every(({ name }, index) => !fileNameProblem(name, files.slice(0, index)))),
  ),
  /** The compiler's command line, with the program's environment as assignments in front. */
  command: v.string(),
  programArguments: v.string(),
  input: v.string(),
});

export type ProjectFile = v.InferOutput<typeof FileSchema>;
export type Project = v.InferOutput<typeof ProjectSchema>;

/** Why a file cannot have this name beside the others, if it cannot. */
export function fileNameProblem(name: string, others: readonly ProjectFile[]): string | undefined {
  if (name === '') return 'A file needs a name.';
  if (/[\\\p{Cc}]/u.test(name)) return 'A name cannot hold a backslash or a control character. Folders are split by /.';
  if (name.split('/').some((part) => part === '' || part === '.' || part === '..')) {
    return 'Use a path inside the project, such as include/maths.hpp.';
  }
  if (others.some((other) => other.name === name)) return `There is already a file named ${name}.`;
  const clash = others.find((other) => other.name.startsWith(`${name}/`) || name.startsWith(`${other.name}/`));
  return clash && `A file and a folder cannot share a name: see ${clash.name}.`;
}

export function sameProject(a: Project, b: Project): boolean {
  return (
    a.command === b.command &&
    a.programArguments === b.programArguments &&
    a.input === b.input &&
    a.files.length === b.files.length &&
    a.files.every(({ name, text }, index) => name === b.files[index]?.name && text === b.files[index].text)
  );
}
