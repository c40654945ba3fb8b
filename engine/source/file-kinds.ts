/** What a file is, by its name. */
import { fileNameOf } from '../toolchain/files.ts';

export function languageOf(name: string): 'c++' | 'c' | undefined {
  return /\.(cpp|cc|cxx|c\+\+|cp|C|CPP|CC|CXX|C\+\+)$/.test(name) ? 'c++' : name.endsWith('.c') ? 'c' : undefined;
}

export function isSourceName(name: string): boolean {
  return languageOf(name) !== undefined;
}

export function isHeaderName(name: string): boolean {
  return /\.(h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tpp|tcc|cuh)$/i.test(name);
}

export function isCodeName(name: string): boolean {
  return isSourceName(name) || isHeaderName(name);
}

/** Written for a compiler, a build system or a reader. Any other file may be a program's data. */
export function isAuthoredName(name: string): boolean {
  return (
    isCodeName(name) ||
    /^(CMakeLists\.txt|Makefile|compile_commands\.json|README(\.txt)?)$|\.(cmake|h(pp)?\.in|md|sh|cu|cl)$/i.test(
      fileNameOf(name),
    )
  );
}

/** The name without its folder and extension. */
export function stemOf(name: string): string {
  return fileNameOf(name).replace(/(?<=.)(\.dp)?\.[^.]*$/, '');
}
