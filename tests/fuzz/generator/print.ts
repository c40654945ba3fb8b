/** Kernels as a program that checks itself. Each is written twice: for a device, and as plain C++ for the host. */
import { textOf, type Edits, type Part, type Side } from './code.ts';
import type { Kernel } from './kernel.ts';
import type { Declaration, Launch } from './scope.ts';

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
  const text = (part: Part, side?: Side) => textOf(part, side, edits);
  const used = usedDeclarations(kernel, text);
  const each = (kinds: Declaration['kind'][], line: (declaration, index: number) => string | undefined) =>
    used
      .filter(({ kind }) => kinds.includes(kind))
      .flatMap((declaration, index) => line(declaration, index) ?? [])
      .map((written) => `${written}\n`)
      .join('');

  const bodyOn = (side: Side) =>
    each(['private', 'local'], ({ kind, name, type, initial, home }) =>
      kind === 'local'
        ? home && `${name}[rank] = ${home}[own];`
        : `${side === 'device' ? `${type} ` : ''}${name} = ${text(initial)};`,
    ) +
    text(kernel.body, side) +
    each(['private'], ({ name, home }) => home && `${home}[own] = ${name};`) +
    each(['local'], ({ name, home }) => home && `${home}[own] = ${name}[rank];`);
  const memory = each(['global', 'capture'], memoryVariable);
  const resumes = [...bodyOn('host').matchAll(/WAIT\(.*, (\d+)\)/g)].map(([, point]) => `RESUME(${point});\n`);

  return `namespace kernel_${name} {
${each(['definition'], ({ code }) => text(code))}
void launch(sycl::handler &handler, void **memory) {
${memory}\
${each(['local'], ({ name, type, count }) => `sycl::local_accessor<${type.name}> ${name}(${count}, handler);`)}\
handler.parallel_for<class Seed${name}>(${lambdaHead(kernel.launch)} {
${bodyOn('device')}\
});
}

struct Host : HostItem {
${memory}\
${each(['local'], ({ name, type, count }) => `static inline ${type.name} ${name}[${count}];`)}\
${each(['private'], ({ name, type }) => `${type} ${name};`)}
void run() override {
${resumes.join('')}${bodyOn('host')}\
}
};

const Region regions[] = {
${each(['global', 'capture'], region)}{},
};
const Kernel kernel{"${name}", ${kernel.seed}, ${shape(kernel.launch)}, regions, launch, create<Host>};
}`;
}

function memoryVariable({ kind, name, type }, index: number) {
  const address = `static_cast<${type.name} *>(memory[${index}])`;
  return kind === 'global' ? `${type.name} *${name} = ${address};` : `${type.name} ${name} = *${address};`;
}

function region({ name, type, count = 1, isZeroed = false }) {
  return `{"${name}", "${type.layout}", sizeof(${type.name}), ${count}, ${isZeroed}},`;
}

function lambdaHead({ global, local, subGroupSize }: Launch) {
  const dimensions = `<${global.length}>`;
  const range = (sizes: readonly number[]) => `sycl::range${dimensions}(${sizes.join(', ')})`;
  if (!local) return `${range(global)}, [=](sycl::item${dimensions} item)`;
  const attribute = subGroupSize ? ` [[sycl::reqd_sub_group_size(${subGroupSize})]]` : '';
  return `sycl::nd_range${dimensions}(${range(global)}, ${range(local)}), [=](sycl::nd_item${dimensions} item)${attribute}`;
}

function shape({ global, local = global.map(() => 1), subGroupSize = 1 }: Launch) {
  return `{${global.length}, {${global.join(', ')}}, {${local.join(', ')}}, ${subGroupSize}}`;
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
