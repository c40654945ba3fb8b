/** The project in one of our own reports that has no link, as one too large for a link has not. */
import { createProject, fileNameProblem, type Project, type ProjectFile } from '../../project/project.ts';
import { HEADINGS } from '../headings.ts';
import type { Fence, Line } from './lines.ts';
import { optionsLine, statedToolchain } from './propose.ts';

const FILE_HEADING = /^#### (`+) ?(.{1,400}?) ?\1$/;

export function readOwnReport(lines: readonly Line[]): Project | undefined {
  const blocks = new Map<string, string>();
  let heading = '';
  let fence: Fence | undefined;
  for (const line of lines) {
    if (line.fence) blocks.set(heading, `${line.fence === fence ? (blocks.get(heading) ?? '') : ''}${line.text}\n`);
    else if (line.text !== '') heading = line.text;
    fence = line.fence;
  }
  const files: ProjectFile[] = [];
  for (const [above, text] of blocks) {
    const name = FILE_HEADING.exec(above)?.[2];
    if (name !== undefined && files.length < 100 && fileNameProblem(name, files) === undefined)
      files.push({ name, text });
  }
  const options = optionsLine(lines.filter((line) => !line.fence));
  const command = blocks.get(HEADINGS.command);
  if (!options || command === undefined || files.length === 0) return undefined;
  return createProject({
    files,
    command: command.trimEnd(),
    programArguments: blocks.get(HEADINGS.programArguments)?.trimEnd() ?? '',
    input: blocks.get(HEADINGS.input) ?? '',
    expectedOutput: blocks.get(HEADINGS.expectedOutput) ?? '',
    machine: blocks.get(HEADINGS.machine) ?? '',
    toolchain: statedToolchain(options.text),
  });
}
