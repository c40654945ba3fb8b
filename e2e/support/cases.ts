import { readdirSync, readFileSync } from 'node:fs';

const CASES = new URL('../../tests/cases/', import.meta.url);

/** A file of tests/cases. */
export function readCaseFile(path: string): string {
  return readFileSync(new URL(path, CASES), 'utf8');
}

export function caseNames(): string[] {
  return readdirSync(new URL('run/', CASES)).flatMap((file) =>
    file.endsWith('.cpp') ? [file.slice(0, -'.cpp'.length)] : [],
  );
}

/** A program of tests/cases/run, with what it prints when DPC++ builds it. */
export function readCase(name: string): { source: string; expected: string } {
  return { source: readCaseFile(`run/${name}.cpp`), expected: readCaseFile(`run/${name}.out`) };
}
