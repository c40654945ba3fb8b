import { expect, test } from 'vitest';
import { assemblePtx, HAS_PTXAS } from '../../../tests/support/validators.ts';
import { encodeText } from '../../formats/bytes.ts';
import { parseModule } from '../../ir/parse.ts';
import { textOf } from '../listing.ts';
import { generatePtx } from './index.ts';

const KERNEL = { name: 'k', symbol: 'k', argumentBytes: 8, dimensions: 1, hasWorkGroups: true, subGroupSize: 32 };

/** `%p0` to `%p3` are neighbouring floats, and `%q` may be any of them. */
function ptxOf(body, more = {}) {
  const neighbours = [0, 1, 2, 3].map((index) => `%p${index} = getelementptr float, ptr %p, i32 ${index}`);
  const module = parseModule(`define void @k(ptr %arguments) {
entry:
  %p = load ptr, ptr %arguments, align 16
  %second = getelementptr i8, ptr %arguments, i32 4
  %q = load ptr, ptr %second, align 4
  ${[...neighbours, ...body].join('\n  ')}
  ret void
}
`);
  const text = textOf(generatePtx(module, [{ ...KERNEL, ...more }], 'sm_80'));
  if (HAS_PTXAS) expect(assemblePtx(encodeText(text))).toEqual({ status: 0, errors: [] });
  return text;
}

const accessesOf = (body) => ptxOf(body).match(/(ld|st)(\.volatile)?\.global\S*/g);
const load = (index, align = 4, kind = '') => `%v${index} = load ${kind} float, ptr %p${index}, align ${align}`;
const store = (index, align = 4) => `store float 1.0, ptr %p${index}, align ${align}`;
const use = (...indices) => indices.map((index) => `store volatile float %v${index}, ptr %q, align 4`);
const loadsOf = (body) => accessesOf(body).filter((access) => access.startsWith('ld'));

test('neighbouring loads become one where their alignment is known, in any order and with a gap', () => {
  expect(loadsOf([load(2), load(0, 16), load(1), ...use(0, 1, 2)])).toEqual(['ld.global.v4.f32']);
  expect(loadsOf([load(0, 8), load(1), load(2), ...use(0, 1, 2)])).toEqual(['ld.global.v2.f32', 'ld.global.f32']);
  expect(loadsOf([load(0), load(1), ...use(0, 1)])).toEqual(['ld.global.f32', 'ld.global.f32']);
});

test('no load passes a store, and a volatile one stays by itself', () => {
  expect(loadsOf([load(0, 16), ...use(0), load(1), ...use(1)])).toEqual(['ld.global.f32', 'ld.global.f32']);
  expect(loadsOf([load(0, 16), load(1, 4, 'volatile'), ...use(0)])).toEqual([
    'ld.global.f32',
    'ld.volatile.global.f32',
  ]);
});

test('stores become one only if they fill it, with no other access between them', () => {
  expect(accessesOf([store(0, 16), store(1), store(2), store(3)])).toEqual(['st.global.v4.f32']);
  expect(accessesOf([store(0, 16), store(1), store(2)])).toEqual(['st.global.v2.f32', 'st.global.f32']);
  expect(accessesOf([store(0, 16), 'store float 2.0, ptr %q, align 4', store(1)])).toHaveLength(3);
});

test('only a near constant is added after a pointer is widened, since a far one may wrap around', () => {
  const at = (offset) => [`%far = getelementptr i8, ptr %p, i32 ${offset}`, 'store float 1.0, ptr %far, align 4'];
  expect(ptxOf(at(-8))).toMatch(/st\.global\.f32 \[%rd\d+\+-8\]/);
  expect(ptxOf(at(2 ** 30))).toMatch(/st\.global\.f32 \[%rd\d+\]/);
});

test('only what the source allows is fused or approximated', () => {
  const computing = (...lines) => ptxOf([load(0), ...lines, ...use(1)]);
  const root = '%root = call float @llvm.sqrt.f32(float %v0)';
  expect(computing(root, '%v1 = fdiv arcp float 1.0, %root')).toContain('rsqrt.approx.f32');
  expect(computing(root, '%v1 = fdiv float 1.0, %root')).toMatch(/sqrt\.rn\.f32[^]*div\.rn\.f32/);
  expect(computing('%v1 = call float @llvm.fmuladd.f32(float %v0, float %v0, float 1.0)')).toContain('fma.rn.f32');
  expect(computing('%square = fmul float %v0, %v0', '%v1 = fadd float %square, 1.0')).toMatch(/mul\.rn[^]*add\.rn/);
});

test('a cycle with two entries gets one, since ptxas miscompiles a loop around it', () => {
  const text = ptxOf([
    '%first = load volatile i1, ptr %q',
    'br i1 %first, label %left, label %right',
    ...[
      ['left', 'right'],
      ['right', 'left'],
    ].flatMap(([own, other], index) => [
      `\n${own}:`,
      `store volatile i32 ${index}, ptr %q`,
      `%${own}.again = load volatile i1, ptr %q`,
      `br i1 %${own}.again, label %${other}, label %end`,
    ]),
    '\nend:',
  ]);
  const blocks = text.split(/^(?=\$L\d+:)/m);
  const entries = blocks.filter((block) => block.includes('st.volatile')).map((block) => block.split(':')[0]);
  expect(entries).toHaveLength(2);
  expect(blocks.filter((block) => entries.some((label) => block.includes(`bra ${label};`)))).toHaveLength(1);
});

test('a pointer that only accesses use is not computed beside their addresses', () => {
  const sums = (body) => ptxOf(body).match(/add\.s32 .*, 12;/g) ?? [];
  expect(sums([store(3)])).toHaveLength(0);
  expect(sums(['store ptr %p3, ptr %p3, align 4'])).toHaveLength(1);
});

test('in a kernel that may diverge, each barrier counts the work-items for the bits of its number', () => {
  const barriers = Array(3).fill('call void @__syclpad_work_group_barrier()');
  expect(ptxOf(barriers).match(/barrier\.\w+/g)).toEqual(Array(3).fill('barrier.sync'));
  const watched = ptxOf(barriers, { mayDiverge: true });
  expect(watched.match(/barrier\.\w+/g)).toEqual(Array(6).fill('barrier.red'));
  expect(watched.match(/(?<=setp\.ne\.u32 %p\d+, )[01](?=, 0;)/g).join('')).toBe('100111');
});
