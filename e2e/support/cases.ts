import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../tests/cases/run/', import.meta.url);

export function caseNames(): string[] {
  return readdirSync(FOLDER).flatMap((file) => (file.endsWith('.cpp') ? [file.slice(0, -'.cpp'.length)] : []));
}

/** A program of tests/cases/run, with what it prints when DPC++ builds it. */
export function readCase(name: string): { source: string; expected: string } {
  const read = (extension: string): string => readFileSync(new URL(`${name}.${extension}`, FOLDER), 'utf8');
  return { source: read('cpp'), expected: read('out') };
}
