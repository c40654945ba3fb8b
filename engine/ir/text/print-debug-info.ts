import type { SourceLocation } from '../../diagnostic.ts';
import { escapeText } from './strings.ts';

/** Numbers the metadata that gives instructions their source locations. */
export class DebugInfoWriter {
  private readonly nodes = new Map<string, string>();
  private readonly unit = this.node(
    `distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: ${this.file('kernels')}, isOptimized: true, emissionKind: LineTablesOnly)`,
  );

  subprogram(name: string): string {
    const type = this.node(`!DISubroutineType(types: ${this.node('!{}')})`);
    return this.node(
      `distinct !DISubprogram(name: "${escapeText(name)}", file: ${this.file('kernels')}, type: ${type}, spFlags: DISPFlagDefinition, unit: ${this.unit})`,
    );
  }

  /** Line 0 is LLVM's way to say that code has no place in the source. */
  location(location: SourceLocation | undefined, subprogram: string): string {
    if (!location) return this.node(`!DILocation(line: 0, scope: ${subprogram})`);
    const scope = this.node(
      `!DILexicalBlockFile(scope: ${subprogram}, file: ${this.file(location.file)}, discriminator: 0)`,
    );
    return this.node(`!DILocation(line: ${location.line}, column: ${location.column}, scope: ${scope})`);
  }

  lines(): string[] {
    const flags = [this.node('!{i32 7, !"Dwarf Version", i32 4}'), this.node('!{i32 2, !"Debug Info Version", i32 3}')];
    const definitions = Array.from(this.nodes, ([text, id]) => `${id} = ${text}`);
    return [`!llvm.dbg.cu = !{${this.unit}}`, `!llvm.module.flags = !{${flags.join(', ')}}`, ...definitions];
  }

  private file(name: string): string {
    return this.node(`!DIFile(filename: "${escapeText(name)}", directory: "")`);
  }

  private node(text: string): string {
    const id = this.nodes.get(text) ?? `!${this.nodes.size}`;
    this.nodes.set(text, id);
    return id;
  }
}
