import { present } from '../../../expect.ts';
import { atom, read, type Variable } from '../syntax/expression.ts';
import { withBodies, type Body, type Statement, type SwitchArm } from '../syntax/statement.ts';
import type { StraightCode } from './straight-code.ts';

/** WGSL promises 1,023 selectors in a switch, of which `default` is one. */
const MOST_CASES = 1022;

/** Makes several switches of each that has more cases than WGSL promises to take. */
export function splitLargeSwitches(body: Body, code: StraightCode): Statement[] {
  return body.flatMap((original): Statement | Statement[] => {
    const statement = withBodies(original, (inner) => splitLargeSwitches(inner, code));
    if (statement.kind !== 'switch') return statement;
    const { arms } = statement;
    if (arms.flatMap(({ selectors }) => selectors).length <= MOST_CASES + 1) return statement;
    const variable = code.newVariable('selector', 'u32');
    const { value, location } = statement;
    return [{ kind: 'assign', variable, value, location }, ...smallSwitches(variable, arms)];
  });
}

/** An arm's other selectors are first turned into its first. A `break` in an inner switch ends the outer ones too, since nothing follows it. */
function smallSwitches(variable: Variable, arms: readonly SwitchArm[]): Statement[] {
  const switchOver = (cases: readonly SwitchArm[], otherwise: Body): Statement => ({
    kind: 'switch',
    value: read(variable),
    arms: [...cases, { selectors: ['default'], body: otherwise }],
  });
  const merging = arms.flatMap(({ selectors: [first = '', ...others] }) =>
    chunksOf(others).map((selectors) =>
      switchOver([{ selectors, body: [{ kind: 'assign', variable, value: atom(first) }] }], []),
    ),
  );
  const fallback = present(arms.find(({ selectors }) => selectors.includes('default')));
  const cases = arms.flatMap((arm) => (arm === fallback ? [] : { ...arm, selectors: arm.selectors.slice(0, 1) }));
  return [...merging, ...chunksOf(cases).reduceRight((rest: Body, chunk) => [switchOver(chunk, rest)], fallback.body)];
}

function chunksOf<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / MOST_CASES) }, (_, index) =>
    items.slice(index * MOST_CASES, (index + 1) * MOST_CASES),
  );
}
