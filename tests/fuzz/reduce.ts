/** Shrinks a failing kernel. A build costs far more than a kernel in it, so many candidates are tried at once. */
import { nodesOf, textOf, type Code, type Edits } from './generator/code.ts';
import type { Kernel } from './generator/kernel.ts';

type Edit = readonly [Code, Code];

const CANDIDATES_IN_A_BUILD = 12;

/** `stillFail` says, for each set of edits, whether the kernel fails with it. */
export async function reduce(kernel: Kernel, stillFail: (candidates: Edits[]) => Promise<boolean[]>): Promise<Edits> {
  let edits: Edits = new Map();
  const refused = new Map<Code, Code[]>();
  const plus = (more: readonly Edit[]): Edits => new Map([...edits, ...more]);

  for (;;) {
    const untried = possibleEdits(kernel, edits).filter(([node, simpler]) => !refused.get(node)?.includes(simpler));
    const batch = untried.slice(0, CANDIDATES_IN_A_BUILD);
    if (batch.length === 0) return edits;

    const outcomes = await stillFail(batch.map((edit) => plus([edit])));
    for (const [node, simpler] of batch.filter((_, index) => !outcomes[index]))
      refused.set(node, [...(refused.get(node) ?? []), simpler]);

    // Edits that keep the failure one by one may lose it together. The best edit of a node comes last, and so wins.
    const good = batch.filter((_, index) => outcomes[index]);
    const together = good.map((_, index) => plus(good.slice(0, index + 1).toReversed()));
    const longest = together.length > 1 ? (await stillFail(together.slice(1))).lastIndexOf(true) + 1 : 0;
    edits = together[longest] ?? edits;
  }
}

/** Those that save the most text come first. */
function possibleEdits({ body, declarations }: Kernel, edits: Edits): Edit[] {
  const length = (node: Code) => textOf(node, 'device', edits).length;
  const roots = [body];
  for (const each of declarations.toReversed()) {
    const part = each.kind === 'definition' ? each.code : each.kind === 'private' ? each.initial : undefined;
    const mention = new RegExp(`\\b${each.name}\\b`);
    if (typeof part === 'object' && roots.some((root) => mention.test(textOf(root, 'device', edits))))
      roots.push(part as Code);
  }
  return [...new Set(roots.flatMap((root) => nodesOf(root, edits)))]
    .flatMap((node) =>
      (node.simpler ?? []).map((simpler) => ({ node, simpler, saved: length(node) - length(simpler) })),
    )
    .filter(({ saved }) => saved > 0)
    .sort((a, b) => b.saved - a.saved)
    .map(({ node, simpler }) => [node, simpler]);
}
