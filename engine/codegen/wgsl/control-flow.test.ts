import { expect, test, vi } from 'vitest';
import { runKernel } from '../../../tests/support/webgpu.ts';

vi.setConfig({ testTimeout: 240_000 });

/**
 * A random graph. Each block stirs `x`, swaps it with `y`, and branches on it; `fuel` bounds the walk. With `together`,
 * all work-items take the same path, and some blocks pass a running sum to the next work-item across barriers.
 */
function randomGraph(seed, size, together) {
  let state = seed;
  const random = (bound) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % bound;
  const nodes = Array.from({ length: size }, (_, at) => ({
    targets: Array.from({ length: 1 + random(3) }, (_, arm) => (arm === 0 ? at + 1 : random(size + 1))),
    trades: together && random(3) === 0,
  }));
  const phis = (at) => {
    const sources = nodes.flatMap(({ targets }, from) => (targets.includes(at) || at === size ? [from] : []));
    const phi = (name, first, later) => {
      const incoming = sources.flatMap((from) => [
        ...(nodes[from].targets.includes(at) ? [`[ %${later}${from}, %go${from} ]`] : []),
        ...(at === size ? [`[ %${later}${from}, %b${from} ]`] : []),
      ]);
      return `%${name}${at} = phi i32 ${[...(at === 0 ? [`[ ${first}, %entry ]`] : []), ...incoming].join(', ')}`;
    };
    const start = together === 'loaded' ? '%loaded' : together ? '%group' : '%i';
    return [phi('x', start, 'y'), phi('y', 7, 'stirred'), phi('fuel', 20, 'left'), phi('sum', '%i', 'total')].join(
      '\n',
    );
  };
  const blocks = nodes.map(({ targets, trades }, at) => {
    const [first, ...others] = targets;
    const trade = `store i32 %sum${at}, ptr %mine, align 4
      call void @__syclpad_work_group_barrier()
      %got${at} = load i32, ptr %theirs, align 4
      call void @__syclpad_work_group_barrier()`;
    const ending =
      others.length === 1
        ? `%is${at} = icmp eq i32 %pick${at}, 1\nbr i1 %is${at}, label %b${others[0]}, label %b${first}`
        : `switch i32 %pick${at}, label %b${first} [\n${others.map((to, arm) => `i32 ${arm + 1}, label %b${to}`).join('\n')}\n]`;
    return `b${at}:
      ${phis(at)}
      ${trades ? trade : ''}
      %product${at} = mul i32 %x${at}, 2654435761
      %stirred${at} = add i32 %product${at}, ${at}
      %total${at} = add i32 %${trades ? 'got' : 'sum'}${at}, %stirred${at}
      %left${at} = sub i32 %fuel${at}, 1
      %pick${at} = lshr i32 %stirred${at}, 30
      %empty${at} = icmp eq i32 %left${at}, 0
      br i1 %empty${at}, label %b${size}, label %go${at}
      go${at}:
      ${ending}`;
  });
  const body = `
    %out = getelementptr inbounds i32, ptr %data, i32 %i
    %loaded = load i32, ptr %out, align 4
    %group = call i32 @__syclpad_group_id(i32 0)
    %base = call ptr @__syclpad_local_memory()
    %mine = getelementptr inbounds i32, ptr %base, i32 %l
    %other = xor i32 %l, 5
    %theirs = getelementptr inbounds i32, ptr %base, i32 %other
    br label %b0
    ${blocks.join('\n')}
    b${size}:
    ${phis(size)}
    store i32 %sum${size}, ptr %out, align 4
    ret void`;

  const walk = (start, firstSums) => {
    let [x, y, at, sums] = [start, 7, 0, firstSums];
    for (let fuel = 20; fuel > 0 && at < size; fuel--) {
      const stirred = (Math.imul(x, 2654435761) + at) >>> 0;
      const { targets, trades } = nodes[at];
      sums = sums.map((_, item) => (sums[trades ? item ^ 5 : item] + stirred) >>> 0);
      [x, y, at] = [y, stirred, targets[stirred >>> 30] ?? targets[0]];
    }
    return sums;
  };
  return { body, walk };
}

test.each([
  ['each work-item goes its own way', false],
  ['barriers follow the group id', 'uniform'],
  ['barriers follow a value from memory', 'loaded'],
])('random graphs, irreducible ones too, where %s', async (_, together) => {
  for (let seed = 1; seed <= 8; seed++) {
    const { body, walk } = randomGraph(seed, 2 + seed, together);
    const data = new Uint32Array(64).map((_, item) => item >> 3);
    const shader = await runKernel(body, { global: [64], local: [8], localBytes: 32, data });
    const items = (group) => Array.from({ length: 8 }, (_, item) => 8 * group + item);
    const groups = items(0).map((group) =>
      together ? walk(group, items(group)) : items(group).flatMap((item) => walk(item, [item])),
    );
    expect([...data], shader).toEqual(groups.flat());
    if (together !== 'loaded') expect(shader).not.toContain('workgroupUniformLoad');
  }
});

test('nesting deeper than WGSL allows', async () => {
  const depth = 70;
  const levels = Array.from({ length: depth }, (_, at) => at);
  const opening = levels.map(
    (at) => `%in${at} = icmp ugt i32 %i, ${at}\nbr i1 %in${at}, label %down${at}, label %up${at}\ndown${at}:`,
  );
  const closing = levels
    .reverse()
    .map((at) => `%old${at} = atomicrmw add ptr %out, i32 ${at} monotonic, align 4\nbr label %up${at}\nup${at}:`);
  const data = new Uint32Array(80);
  const body = ['%out = getelementptr inbounds i32, ptr %data, i32 %i', ...opening, ...closing, 'ret void'].join('\n');
  await runKernel(body, { global: [80], data });
  expect([...data]).toEqual(
    [...data.keys()].map((item) => (Math.min(item, depth) * Math.max(Math.min(item, depth) - 1, 0)) / 2),
  );
});

test('an endless loop that is never entered compiles', async () => {
  const data = Uint32Array.of(1);
  const body = `
    %flag = load i32, ptr %data, align 4
    %stuck = icmp eq i32 %flag, 0
    br i1 %stuck, label %spin, label %done
  spin:
    store i32 3, ptr %data, align 4
    br label %spin
  done:
    store i32 2, ptr %data, align 4
    ret void`;
  await runKernel(body, { global: [1], data });
  expect(data[0]).toBe(2);
});

test('a switch with more cases than WGSL promises to take', async () => {
  const own = Array.from({ length: 1030 }, (_, at) => at);
  const cases = [...own.map((at) => `i32 ${at}, label %own${at}`), ...own.map((at) => `i32 ${at + 2000}, label %many`)];
  const body = `
    %out = getelementptr inbounds i32, ptr %data, i32 %i
    %value = load i32, ptr %out, align 4
    switch i32 %value, label %done [ ${cases.join(' ')} ]
    ${own.map((at) => `own${at}:\nbr label %done`).join('\n')}
  many:
    br label %done
  done:
    %result = phi i32 [ 1, %entry ], [ 2, %many ], ${own.map((at) => `[ ${at + 10}, %own${at} ]`).join(', ')}
    store i32 %result, ptr %out, align 4
    ret void`;
  const data = Uint32Array.of(0, 1021, 1022, 1029, 1030, 2000, 2001, 3029, 3030);
  const shader = await runKernel(body, { global: [data.length], data });
  expect([...data]).toEqual([10, 1031, 1032, 1039, 1, 2, 2, 2, 1]);
  const selectorCounts = shader.split('switch').map((part) => part.match(/(case|,) \d+u(?=,| \{)/g)?.length ?? 0);
  expect(Math.max(...selectorCounts)).toBe(1022);
});
