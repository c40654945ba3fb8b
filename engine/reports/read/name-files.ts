/** Gives a program's files the names that the commands use, and stands stock code in for those that are missing. */
import { closestName, includesOf } from '../../project-files/source-facts.ts';
import { fileNameProblem, type ProjectFile } from '../../project/project.ts';
import { isSourceName } from '../../source/file-kinds.ts';
import { fileNameOf } from '../../toolchain/files.ts';
import type { FoundFile } from './files.ts';
import { type FoundProgram, isHeaderFile, isProgramFile, type StockSources } from './programs.ts';

export interface NamedFiles {
  readonly files: readonly ProjectFile[];
  /** The project's name for each source path in the commands. */
  readonly names: ReadonlyMap<string, string>;
  /** The sources that the commands do not name, though the program seems to need them. */
  readonly unnamed: readonly string[];
  readonly notes: readonly string[];
}

/** `sources` are the paths that the commands compile. Unless `links`, nothing needs a `main`. */
export function nameFiles(
  program: FoundProgram,
  sources: readonly string[],
  links: boolean,
  stock: StockSources,
): NamedFiles {
  const files: ProjectFile[] = [];
  const names = new Map<string, string>();
  const notes: string[] = [];
  const add = (wanted: string, text: string): string => {
    const usable = fileNameProblem(wanted, []) === undefined ? wanted : 'source.cpp';
    let name = usable;
    for (let count = 2; fileNameProblem(name, files) !== undefined; count++) name = `${count}-${fileNameOf(usable)}`;
    files.push({ name, text });
    return name;
  };

  const placed = new Map<FoundFile, string>();
  for (const file of program.files) if (file.name !== undefined) placed.set(file, add(file.name, file.text));
  for (const source of sources) {
    const name = closestName(source, [...placed.values()]);
    if (name !== undefined) names.set(source, name);
  }
  const included = new Set(
    program.files.flatMap(({ text }) => includesOf(text)).flatMap(({ path, isQuoted }) => (isQuoted ? path : [])),
  );
  const absent = [...included].filter(
    (path) => !/^(sycl|CL)\//.test(path) && closestName(path, [...placed.values()]) === undefined,
  );

  // The likeliest name for the file with `main` comes first.
  const looksMain = (path: string): number =>
    Number(/main|test|app|driver|repro/i.test(fileNameOf(path))) - Number(path.endsWith('.c'));
  const open = sources.filter((source) => !names.has(source)).sort((a, b) => looksMain(b) - looksMain(a));
  const main = program.files.find(isProgramFile);
  const unnamed: string[] = [];
  const isCompiled = (name: string | undefined): boolean => [...names.values()].includes(name ?? '');
  const mainSource = !main && links ? (open.shift() ?? 'main.cpp') : undefined;
  for (const file of program.files) {
    const known = placed.get(file);
    if (isHeaderFile(file)) {
      if (known === undefined) add(absent.shift() ?? 'header.hpp', file.text);
    } else if ((known === undefined || isSourceName(known)) && !isCompiled(known)) {
      const source = known === undefined || file === main ? open.shift() : undefined;
      // An unnamed file that no command has room for was only quoted.
      if (source === undefined && known === undefined && file !== main && main && sources.length > 0) continue;
      const name = known ?? add(fileNameOf(source ?? (file === main ? 'main.cpp' : 'source.cpp')), file.text);
      if (source !== undefined) names.set(source, name);
      else if (file === main || sources.length === 0) unnamed.push(name);
    }
  }

  const parts = open.filter((source) => !source.endsWith('.c')).map((_, index) => `part_${index + 1}`);
  if (mainSource !== undefined) {
    const text = stock[program.stock].replace(/^.*part_0.*\n/gm, (line) =>
      parts.map((part) => line.replace('part_0', part)).join(''),
    );
    const name = add(fileNameOf(mainSource), text);
    if (sources.includes(mainSource)) names.set(mainSource, name);
    else unnamed.push(name);
    if (program.files.some((file) => !isHeaderFile(file) && isSourceName(placed.get(file) ?? '.cpp')))
      notes.push(`The code has no main, so ${name} is a stock program.`);
  }
  let count = 0;
  for (const source of open) {
    const text = source.endsWith('.c')
      ? '/* The report does not show this file. */\n'
      : stock.part.replaceAll('part_0', `part_${++count}`);
    names.set(source, add(fileNameOf(source), text));
    if (main) notes.push(`The report does not show ${fileNameOf(source)}, so stock code stands in for it.`);
  }
  for (const path of absent) notes.push(`The code includes "${path}", which the report does not show.`);

  const first =
    (main && placed.get(main)) ??
    files.find(({ text }) => text === main?.text || (!main && /\bmain\(/.test(text)))?.name;
  return { files: files.sort((a, b) => Number(b.name === first) - Number(a.name === first)), names, unnamed, notes };
}
