/** Condenses Khronos's grammar for the disassembler. Usage: tsx scripts/spirv-grammar.ts SPIRV-Headers/include/spirv/unified1 */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface Operand {
  readonly kind: string;
  readonly quantifier?: string;
}

interface Grammar {
  readonly instructions: readonly { opname: string; opcode: number; operands?: Operand[] }[];
  readonly operand_kinds?: readonly {
    category: string;
    kind: string;
    enumerants?: { enumerant: string; value: number | string; parameters?: Operand[] }[];
  }[];
}

const OUTPUT = join(import.meta.dirname, '../engine/codegen/spirv/khronos-grammar.ts');
const KINDS: Readonly<Record<string, string>> = {
  ...{ IdResultType: 'type', IdResult: 'result', IdRef: 'id', IdScope: 'id', IdMemorySemantics: 'id' },
  ...{
    LiteralInteger: 'number',
    LiteralString: 'string',
    LiteralFloat: 'float',
    LiteralContextDependentNumber: 'literal',
  },
  ...{ LiteralExtInstInteger: 'extended', LiteralSpecConstantOpInteger: 'operation' },
  ...{ PairLiteralIntegerIdRef: 'case', PairIdRefLiteralInteger: 'member', PairIdRefIdRef: 'id' },
};

const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error("name the folder of Khronos's grammar files");
const read = (name: string): Grammar =>
  JSON.parse(readFileSync(join(folder, `${name}.grammar.json`), 'utf8')) as Grammar;
const [core, openCl, debug, shaderDebug] = [
  read('spirv.core'),
  read('extinst.opencl.std.100'),
  read('extinst.opencl.debuginfo.100'),
  read('extinst.nonsemantic.shader.debuginfo.100'),
];

function form(name: string, operands: readonly Operand[] = []): string {
  return [
    name,
    ...operands.map(({ kind, quantifier }) => (KINDS[kind] ?? kind) + (quantifier === '*' ? '*' : '')),
  ].join(' ');
}

function instructions(grammar: Grammar): Record<number, string> {
  return Object.fromEntries(
    grammar.instructions.map(({ opname, opcode, operands }) => [opcode, form(opname.replace(/^Op/, ''), operands)]),
  );
}

function enumerations(wanted: string): Record<string, object> {
  const kinds = [core, debug]
    .flatMap((grammar) => grammar.operand_kinds ?? [])
    .filter(({ category }) => category === wanted);
  return Object.fromEntries(
    kinds.map(({ kind, enumerants = [] }) => [
      kind,
      Object.fromEntries(
        enumerants.map(({ enumerant, value, parameters }) => [Number(value), form(enumerant, parameters)]),
      ),
    ]),
  );
}

function tables(name: string, contents: Record<string, object>): string {
  const rows = Object.entries(contents).map(([key, table]) => `  ${JSON.stringify(key)}: ${JSON.stringify(table)},\n`);
  return `export const ${name}: Readonly<Record<string, Forms>> = {\n${rows.join('')}};\n`;
}

writeFileSync(
  OUTPUT,
  [
    '// Written by scripts/spirv-grammar.ts from SPIRV-Headers. Copyright 2014-2024 The Khronos Group Inc., under the MIT licence.\n',
    '/** By number: a name, then the kinds of its operands. A kind that ends in `*` repeats. */',
    'export type Forms = Readonly<Record<number, string>>;\n',
    `export const INSTRUCTIONS: Forms = ${JSON.stringify(instructions(core))};\n`,
    tables('EXTENDED_SETS', {
      'OpenCL.std': instructions(openCl),
      'OpenCL.DebugInfo.100': instructions(debug),
      'NonSemantic.Shader.DebugInfo.100': instructions(shaderDebug),
    }),
    tables('ENUMERATIONS', enumerations('ValueEnum')),
    tables('MASKS', enumerations('BitEnum')),
  ].join('\n'),
);
