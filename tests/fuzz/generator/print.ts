/** Kernels as a program that checks itself. Each is written twice: for a device, and as plain C++ for the host. */
import { textOf, type Edits, type Side } from './code.ts';
import type { Kernel } from './kernel.ts';
import type { Declaration } from './scope.ts';

/** A kernel, perhaps reduced, under a name that no other has in its program. */
export interface Variant {
  readonly name: string;
  readonly kernel: Kernel;
  readonly edits?: Edits;
}

export function printProgram(variants: readonly Variant[]) {
  return indented(`#include "harness.hpp"

${variants.map(printVariant).join('\n\n')}

int main(int argc, char **argv) {
return check_all(argc, argv, {${variants.map(({ name }) => `&kernel_${name}::kernel`).join(', ')}});
}
`);
}

function printVariant({ name, kernel, edits }: Variant) {
  const text = (part, side?: Side) => textOf(part, side, edits);
  const used = usedDeclarations(kernel, text);
  const all = (...kinds: Declaration['kind'][]) => used.filter(({ kind }) => kinds.includes(kind));
  const lines = (declarations, line) => declarations.map((each, index) => `${line(each, index)}\n`).join('');
  const homed = used.filter((each) => 'home' in each && each.home);
  const slot = ({ kind, name }) => (kind === 'local' ? `${name}[rank]` : name);

  const regions = all('global', 'capture');
  const memory = lines(regions, ({ kind, name, type }, index) => {
    const address = `static_cast<${type.name} *>(memory[${index}])`;
    return kind === 'global' ? `${type.name} *${name} = ${address};` : `${type.name} ${name} = *${address};`;
  });
  const bodyOn = (side: Side) =>
    lines(all('private', 'local'), (each) => initialization(each, side, text)).replace(/^\n/gm, '') +
    text(kernel.body, side) +
    lines(homed, (each) => `${each.home}[own] = ${slot(each)};`);

  const { global, local, subGroupSize } = kernel.launch;
  const range = (sizes) => `sycl::range<${global.length}>(${sizes.join(', ')})`;
  const space = local ? `sycl::nd_range<${global.length}>(${range(global)}, ${range(local)})` : range(global);
  const item = `sycl::${local ? 'nd_item' : 'item'}<${global.length}> item`;
  const attribute = subGroupSize ? ` [[sycl::reqd_sub_group_size(${subGroupSize})]]` : '';
  const resumes = [...bodyOn('host').matchAll(/WAIT\(.*, (\d+)\)/g)].map(([, point]) => `RESUME(${point});\n`);
  const region = ({ name, type, count = 1, isZeroed = false }) =>
    `{"${name}", "${type.layout}", sizeof(${type.name}), ${count}, ${isZeroed}},`;

  return `namespace kernel_${name} {
${lines(all('definition'), ({ code }) => text(code))}
void launch(sycl::handler &handler, void **memory) {
${memory}${lines(all('local'), ({ name, type, count }) => `sycl::local_accessor<${type.name}> ${name}(${count}, handler);`)}\
handler.parallel_for<class Seed${name}>(${space}, [=](${item})${attribute} {
${bodyOn('device')}});
}

struct Host : HostItem {
${memory}${lines(all('local'), ({ name, type, count }) => `static inline ${type.name} ${name}[${count}];`)}\
${lines(all('private'), ({ name, type }) => `${type} ${name};`)}
void run() override {
${resumes.join('')}${bodyOn('host')}}
};

const Region regions[] = {
${lines(regions, region)}{},
};
const Kernel kernel{"${name}", ${kernel.seed}, {${global.length}, {${global.join(', ')}}, {${(local ?? global.map(() => 1)).join(', ')}}, ${subGroupSize ?? 1}}, regions, launch, create<Host>};
}`;
}

function initialization(declaration, side: Side, text) {
  const { kind, name, type, initial, home } = declaration;
  if (kind === 'local') return home ? `${name}[rank] = ${home}[own];` : '';
  return `${side === 'device' ? `${type} ` : ''}${name} = ${text(initial)};`;
}

/** Leaves out what nothing mentions, so that a reduced kernel is short. */
function usedDeclarations({ declarations, body }: Kernel, text) {
  const words = new Set(['own', 'rank', 'size', ...(text(body).match(/\w+/g) ?? [])]);
  const used = declarations.toReversed().filter((declaration) => {
    if (!words.has(declaration.name)) return false;
    const { code = '', initial = '', home = '', type = '' } = declaration as Record<string, never>;
    for (const word of `${text(code)} ${text(initial)} ${home} ${type.name ?? type}`.match(/\w+/g) ?? [])
      words.add(word);
    return true;
  });
  return used.toReversed();
}

function indented(source: string) {
  let depth = 0;
  const lines = source.split('\n').map((line) => {
    if (line.startsWith('}')) depth--;
    const indentedLine = line && '  '.repeat(depth) + line;
    if (line.endsWith('{')) depth++;
    return indentedLine;
  });
  return lines.join('\n');
}
