/** syclpad's executables and host objects, and the kernels that its CPU device runs. */
import type { ByteReader } from '../../formats/bytes.ts';
import { readToolchain, TOOLCHAIN_SECTION } from '../../formats/executable.ts';
import { IMAGE_SECTION, openImageSection } from '../../formats/image-section.ts';
import { importedFunctions } from '../../formats/symbols.ts';
import { readName, sectionsOf, WASM_HEADER } from '../../formats/wasm-sections.ts';
import { quoted } from '../field-text.ts';
import type { Part } from '../tree-builder.ts';
import { describeDescriptor } from './descriptor.ts';
import { KernelList } from './kernels.ts';

const SECTION_NAMES = 'custom type import function table memory global export start element code data count tag'.split(
  ' ',
);
const FUNCTION_EXPORT = 0;

export function describeWasm(part: Part, module: ByteReader): void {
  const header = module.partAt(0, WASM_HEADER.length, 'the header');
  part.field('header', header, quoted(header.bytes), 'Marks a WebAssembly module of version 1.');
  const isDeviceCode = ['image', 'code', 'property'].includes(part.kind);
  const about = isDeviceCode
    ? undefined
    : "The host's code and data. syclpad's host is WebAssembly, where DPC++'s is x86-64.";
  const list = part.add('part', 'Sections', module, { about });
  const sections = new Map<string, ByteReader>();
  for (const { id, name = SECTION_NAMES[id] ?? `section ${id}`, start, end, contents } of sectionsOf(module)) {
    const whole = module.partAt(start, end - start, 'a section');
    const node = name === IMAGE_SECTION ? part.add('bundle', name, whole) : list.add('part', name, whole);
    const meaning = "The section's id and size, and a custom section's name.";
    node.field(
      'section header',
      whole.partAt(0, contents.start + contents.position - whole.start, 'a section'),
      name,
      meaning,
    );
    if (id !== 0) sections.set(name, contents);
    else if (name === IMAGE_SECTION) node.attempt(() => describeImages(node, contents));
    else if (name === TOOLCHAIN_SECTION) node.attempt(() => describeToolchain(part, contents));
  }
  if (isDeviceCode) describeExports(part, sections);
}

function describeImages(node: Part, contents: ByteReader): void {
  const { header, descriptor, tables } = openImageSection(contents);
  describeDescriptor(node.struct(header), descriptor, tables);
}

function describeToolchain(part: Part, contents: ByteReader): void {
  const record = contents.from(contents.position, 'the toolchain');
  const { release, fixes, defects } = readToolchain(contents);
  const options = [
    release,
    ...fixes.map((fix) => `--fix ${fix}`),
    ...defects.map((defect) => `--defect ${defect}`),
  ].join(' ');
  part.learn({ summary: `linked as ${options}` });
  part.field('toolchain', record, options, 'The modelled release that linked it, whose runtime it gets.');
}

function describeExports(part: Part, sections: ReadonlyMap<string, ByteReader>): void {
  const [imports, exports, code] = ['import', 'export', 'code'].map((name) => sections.get(name));
  if (!exports || !code) return;
  const firstDefined = imports ? importedFunctions(imports).length : 0;
  const bodies: ByteReader[] = [];
  for (let left = code.varint('the number of functions'); left > 0; left--) {
    part.survey.countPart();
    bodies.push(code.part(code.varint("a function's size"), 'a function'));
  }
  const kernels = new KernelList(part, 'Exported functions', 'Each kernel is here with its loop over work-items.');
  for (let left = exports.varint('the number of exports'); left > 0; left--) {
    const [name, kind, index] = [
      readName(exports),
      exports.integer(1, "an export's kind"),
      exports.varint("an export's index"),
    ];
    const body = kind === FUNCTION_EXPORT ? bodies[index - firstDefined] : undefined;
    if (body) kernels.add(name, body);
  }
}
