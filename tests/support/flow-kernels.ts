/** Kernel IR with random control flow. */
import fc from 'fast-check';
import { Intrinsic } from '../../engine/ir/intrinsics.ts';
import { parseModule } from '../../engine/ir/parse.ts';

const NAMES = ['u', 'a', 'v'];
/** From the arguments, where each work-item has a word for its results. */
const OUTPUTS = 128;
export const BARRIER = `call void @${Intrinsic.workGroupBarrier}()`;
const SUB_GROUP_BARRIER = `call void @${Intrinsic.subGroupBarrier}()`;

const mixIn = (n: number, value: string) => [
  `%was${n} = load i32, ptr %own, align 4`,
  `%now${n} = xor i32 %was${n}, ${value}`,
  `store i32 %now${n}, ptr %own, align 4`,
];

const EXTRAS = {
  nothing: () => [],
  call: (n: number) => [`%ones${n} = call i32 @llvm.ctpop.i32(i32 %v${n})`, ...mixIn(n, `%ones${n}`)],
  atomic: (n: number) => [
    `%bin${n} = and i32 %v${n}, 12`,
    `%bins${n} = getelementptr i8, ptr %table, i32 64`,
    `%to${n} = getelementptr i8, ptr %bins${n}, i32 %bin${n}`,
    `%count${n} = atomicrmw add ptr %to${n}, i32 %u${n} monotonic, align 4`,
  ],
  private: (n: number) => [
    `%half${n} = and i32 %v${n}, 4`,
    `%part${n} = getelementptr i8, ptr %private, i32 %half${n}`,
    `%had${n} = load i32, ptr %part${n}, align 4`,
    `store i32 %v${n}, ptr %part${n}, align 4`,
    ...mixIn(n, `%had${n}`),
  ],
  otherTypes: (n: number) => [
    `%wide${n} = zext i32 %v${n} to i64`,
    `%odd${n} = trunc i32 %a${n} to i1`,
    `%big${n} = icmp ugt i64 %wide${n}, 1000`,
    `%differ${n} = icmp ne i1 %odd${n}, %big${n}`,
    `%chosen${n} = select i1 %differ${n}, i64 %wide${n}, i64 7`,
    `%byte${n} = trunc i64 %chosen${n} to i8`,
    `%back${n} = sext i8 %byte${n} to i32`,
    ...mixIn(n, `%back${n}`),
  ],
  exchange: (n: number) => [
    `store i32 %v${n}, ptr %slot, align 4`,
    BARRIER,
    `%beside${n} = add i32 %me, %u${n}`,
    `%other${n} = urem i32 %beside${n}, %items`,
    `%theirs${n} = getelementptr i32, ptr %local, i32 %other${n}`,
    `%got${n} = load i32, ptr %theirs${n}, align 4`,
    BARRIER,
    ...mixIn(n, `%got${n}`),
  ],
  subGroupExchange: (n: number) => [
    `%mine${n} = add i32 %v${n}, %id`,
    `store i32 %mine${n}, ptr %slot, align 4`,
    SUB_GROUP_BARRIER,
    `%other${n} = xor i32 %me, 1`,
    `%theirs${n} = getelementptr i32, ptr %local, i32 %other${n}`,
    `%got${n} = load i32, ptr %theirs${n}, align 4`,
    SUB_GROUP_BARRIER,
    ...mixIn(n, `%got${n}`),
  ],
  localAtomic: (n: number) => [
    `store i32 %u${n}, ptr %slot, align 4`,
    BARRIER,
    `%count${n} = atomicrmw add ptr %local, i32 %v${n} monotonic, align 4`,
    BARRIER,
    `%total${n} = load i32, ptr %local, align 4`,
    BARRIER,
    ...mixIn(n, `%total${n}`),
  ],
};

interface FlowBlock {
  next: number[];
  /** Which of `NAMES` it branches on. */
  on: number;
  salt: number;
  usesEarlier: boolean;
  extra: keyof typeof EXTRAS;
}

export function flowShapes(branchesOn: number[], extras: FlowBlock['extra'][]) {
  const block = fc.record({
    next: fc.array(fc.nat(60), { maxLength: 2 }),
    on: fc.constantFrom(...branchesOn),
    salt: fc.nat(20),
    usesEarlier: fc.boolean(),
    extra: fc.constantFrom(...extras),
  });
  return fc.array(block, { minLength: 1, maxLength: 7 });
}

export function kernelOf(lines: string[]) {
  const body = lines.map((line) => (line.endsWith(':') ? line : `  ${line}`)).join('\n');
  return parseModule(`define void @kernel(ptr %arguments) {\n${body}\n}\n`).functions[0];
}

/**
 * A kernel with any control flow, whose phis carry a value that starts uniform, one that starts as the id and one that
 * varies. Each block changes them, stores them, and branches on one. With `bySubGroup`, the two work-items of each
 * sub-group have the same values.
 */
export function flowKernel(shape: FlowBlock[], bySubGroup = false) {
  const successors = shape.map(({ next }, n) => [n + 1, ...next.map((to) => to % (shape.length + 1))]);
  const phis = (n: number) =>
    NAMES.map((name) => {
      const incoming = successors.flatMap((to, from) => (to.includes(n) ? `[ %${name}${from}, %b${from} ]` : []));
      return `%p${name}${n} = phi i32 ${[...incoming, ...(n === 0 ? [`[ %${name}, %entry ]`] : [])].join(', ')}`;
    });
  const keep = (n: number, value: string) => [
    `%old${n} = load i32, ptr %own, align 4`,
    `%mixed${n} = mul i32 %old${n}, 31`,
    `%new${n} = add i32 %mixed${n}, ${value}`,
    `store i32 %new${n}, ptr %own, align 4`,
  ];
  const blocks = shape.flatMap(({ on, salt, usesEarlier, extra }, n) => {
    const [first, ...others] = successors[n].map((to) => `label %b${to}`);
    return [
      `b${n}:`,
      ...phis(n),
      `%um${n} = mul i32 %pu${n}, 5`,
      `%u${n} = add i32 %um${n}, ${salt}`,
      `%a${n} = add i32 %pa${n}, ${usesEarlier ? '%u0' : salt}`.replace(/^(%a0 .*)%u0/, '$1%pu0'),
      `%vm${n} = mul i32 %pv${n}, 13`,
      `%v${n} = xor i32 %vm${n}, %a${n}`,
      `%at${n} = and i32 %a${n}, 15`,
      `%from${n} = getelementptr i32, ptr %table, i32 %at${n}`,
      `%read${n} = load i32, ptr %from${n}, align 4`,
      `%all${n} = add i32 %read${n}, %u${n}`,
      ...keep(n, `%all${n}`),
      ...EXTRAS[extra](n),
      `%high${n} = lshr i32 %${NAMES[on]}${n}, ${on}`,
      `%c${n} = urem i32 %high${n}, 3`,
      `%t${n} = icmp ne i32 %c${n}, 0`,
      [`br ${first}`, `br i1 %t${n}, ${first}, ${others[0]}`][others.length] ??
        `switch i32 %c${n}, ${first} [\n${others.map((label, index) => `    i32 ${index}, ${label}\n`).join('')}  ]`,
    ];
  });
  const last = shape.length;
  const lines = [
    'entry:',
    '%private = alloca [8 x i8], align 4',
    'store i64 0, ptr %private, align 4',
    `%id = call i32 @${Intrinsic.globalId}(i32 0)`,
    `%me = call i32 @${Intrinsic.localId}(i32 0)`,
    bySubGroup ? '%a = lshr i32 %me, 1' : '%a = add i32 %id, 0',
    '%u = load i32, ptr %arguments, align 4',
    '%v = mul i32 %a, %a',
    '%table = getelementptr i8, ptr %arguments, i32 16',
    `%outputs = getelementptr i8, ptr %arguments, i32 ${OUTPUTS}`,
    '%own = getelementptr i32, ptr %outputs, i32 %id',
    `%items = call i32 @${Intrinsic.localSize}(i32 0)`,
    `%local = call ptr @${Intrinsic.localMemory}()`,
    '%slot = getelementptr i32, ptr %local, i32 %me',
    'br label %b0',
    ...blocks,
    `b${last}:`,
    ...phis(last),
    `%ua = xor i32 %pu${last}, %pa${last}`,
    `%sum = add i32 %ua, %pv${last}`,
    // Straight from the first block, and so from its last round if it is in a loop.
    `%end = add i32 %sum, ${shape[0].usesEarlier ? '%u0' : '0'}`,
    ...keep(last, '%end'),
    'ret void',
  ];
  return kernelOf(lines);
}
