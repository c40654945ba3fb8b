/** The user's files, by absolute POSIX path: a project in the page, or the disk on the command line. */
export interface SourceFiles {
  /** Where relative paths start. */
  readonly workingDirectory: string;
  read(path: string): Uint8Array | undefined;
  isDirectory(path: string): boolean;
  /** Every file, where they are few enough to list. */
  readonly paths?: readonly string[];
}

/** An absolute path with no `.` or `..` in it. */
export function resolvePath(directory: string, path: string): string {
  return tidyPath(path.startsWith('/') ? path : `${directory}/${path}`).replace(/^(\/\.\.)+(\/|$)/, '/');
}

export function directoryOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0)) || (path.startsWith('/') ? '/' : '.');
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Files held in memory. Their names may be relative to the working directory. */
export function memoryFiles(
  contents: Iterable<readonly [string, string | Uint8Array]>,
  workingDirectory = '/project',
): SourceFiles {
  const files = new Map<string, Uint8Array>();
  const directories = new Set(['/']);
  const addDirectory = (path: string): void => {
    for (let parent = path; !directories.has(parent); parent = directoryOf(parent)) directories.add(parent);
  };
  addDirectory(workingDirectory);
  for (const [name, content] of contents) {
    const path = resolvePath(workingDirectory, name);
    files.set(path, typeof content === 'string' ? new TextEncoder().encode(content) : content);
    addDirectory(directoryOf(path));
  }
  return {
    workingDirectory,
    read: (path) => files.get(path),
    isDirectory: (path) => directories.has(path),
    paths: [...files.keys()],
  };
}

/** The same path, relative if it was, without the `./` and `folder/../` that includes leave in it. */
export function tidyPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return (path.startsWith('/') ? '/' : '') + parts.join('/');
}
