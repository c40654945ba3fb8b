/** Code that is text: where its kernels are, and what it says of its target. */
import { KERNEL_COMMENT, kernelEntrySchema } from '../../compile/device-unit.ts';
import { type ByteReader, decodeBytewise } from '../../formats/bytes.ts';
import { withoutPadding } from '../../formats/fatbin.ts';
import { readJson } from '../../formats/json.ts';
import { type Part, plainSpan } from '../tree-builder.ts';
import { KernelList, kernelFacts } from './kernels.ts';
import { builtForTriple, suggestTarget } from './targets.ts';

export function describePtx(part: Part, padded: ByteReader): void {
  const ptx = withoutPadding(padded);
  part.learn({ content: { format: 'ptx', span: plainSpan(ptx) } });
  const text = decodeBytewise(ptx.bytes);
  const directive = (name: string, meaning: string): string => {
    const match = new RegExp(String.raw`^[ \t]*\.${name}[ \t]+([\w.]+)`, 'm').exec(text);
    if (match?.[1] === undefined) throw ptx.damaged(`the PTX has no .${name}`, 0);
    part.field(`.${name}`, matched(ptx, match), match[1], meaning);
    return match[1];
  };
  directive('version', 'The version of PTX, which the driver must know.');
  const architecture = directive('target', 'The oldest architecture that can run it.');
  suggestTarget(part, { target: /^\.address_size 64/m.test(text) ? 'nvptx64' : 'nvptx', architecture });
  const kernels = new KernelList(part, 'Kernels', 'The functions that are declared with .entry.');
  for (const [name, body] of bracedDefinitions(ptx, text, /^[ \t]*(?:\.\w+[ \t]+){0,2}\.entry\s+([\w$%]+)/gm))
    kernels.add(name, body);
}

export function describeWgsl(part: Part, shader: ByteReader): void {
  suggestTarget(part, { target: 'wgsl' });
  const kernels = new KernelList(part, 'Kernels', 'The functions that are marked @compute.');
  const entryPoint = /^@compute\b[^{]{0,200}?\bfn\s+(\w+)/gm;
  for (const [name, body] of bracedDefinitions(shader, decodeBytewise(shader.bytes), entryPoint))
    kernels.add(name, body);
}

/** From each match of `opening`, whose group is a name, to the brace that closes the next one. */
function* bracedDefinitions(code: ByteReader, text: string, opening: RegExp): Generator<[string, ByteReader]> {
  const punctuation = /\/\/.*|[{};]/g;
  for (let match; (match = opening.exec(text)); opening.lastIndex = punctuation.lastIndex) {
    const [, name = ''] = match;
    punctuation.lastIndex = opening.lastIndex;
    let [mark, depth] = ['', 0];
    while (depth > 0 || (mark !== '}' && mark !== ';')) {
      mark = punctuation.exec(text)?.[0] ?? '';
      if (mark === '') throw code.damaged(`the code ends inside ${name}`, text.length);
      depth += mark === '{' ? 1 : mark === '}' ? -1 : 0;
    }
    // A semicolon ends a declaration.
    if (mark === '}') yield [name, code.partAt(match.index, punctuation.lastIndex - match.index, name)];
  }
}

/** DPC++ marks a kernel by its calling convention, and syclpad in a comment at the top. */
export function describeLlvmText(part: Part, module: ByteReader): void {
  const text = decodeBytewise(module.bytes);
  const triple = /^target triple = "([^"\n]*)"/m.exec(text);
  if (triple?.[1] !== undefined) {
    part.field('triple', matched(module, triple), triple[1], 'What the module is compiled for.');
    suggestTarget(part, builtForTriple(triple[1]));
  }
  const kernels = new KernelList(part, 'Kernels', 'The functions that the host can launch.');
  const bodies = new Map<string, ByteReader>();
  part.attempt(() => {
    const opening = /^define ([^@\n]*)@(?:"([^"\n]*)"|([\w$.-]+))/gm;
    for (let match; (match = opening.exec(text));) {
      const [, attributes = '', quotedName, name = quotedName ?? ''] = match;
      const end = text.indexOf('\n}', match.index);
      if (end < 0) throw module.damaged(`the code ends inside ${name}`, text.length);
      const body = module.partAt(match.index, end + 2 - match.index, name);
      const summary = /\b(spir|ptx|amdgpu)_kernel\b/.exec(attributes)?.[0];
      if (summary) kernels.add(name, body, { summary });
      part.survey.countPart();
      bodies.set(name, body);
      opening.lastIndex = end;
    }
  });
  for (const match of text.matchAll(new RegExp(`^${KERNEL_COMMENT}.*`, 'gm'))) {
    const comment = matched(module, match);
    const kernel = readJson(
      comment.from(KERNEL_COMMENT.length, 'a comment'),
      kernelEntrySchema,
      "a kernel's description",
    );
    kernels
      .add(kernel.name, bodies.get(kernel.symbol) ?? comment, kernelFacts(kernel))
      .field('description', comment, kernel.symbol, 'What the link needs to know of the kernel, as JSON.');
  }
}

function matched(code: ByteReader, { index, 0: text }: RegExpExecArray): ByteReader {
  return code.partAt(index, text.length, 'a line');
}
