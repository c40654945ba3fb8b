import { expect, it } from 'vitest';
import type { KernelInfo } from '../../ir/kernel.ts';
import { parseModule } from '../../ir/parse.ts';
import { F32, F64 } from '../../ir/types.ts';
import { constant } from '../../ir/values.ts';
import { textOf } from '../listing.ts';
import { generateOpenClC } from './index.ts';
import { literal } from './syntax.ts';

function sourceOf(body: string, name = 'k', more = {}) {
  const module = parseModule(`define void @k(ptr %args) {\nentry:\n%p = load ptr, ptr %args, align 4\n${body}\n}`);
  const kernel = { name, symbol: 'k', argumentBytes: 4, dimensions: 1, hasWorkGroups: true, ...more } as KernelInfo;
  return textOf(generateOpenClC(module, [kernel], { softenDoubles: false }));
}

it.each([
  [F32, 0x3dcccccdn, '0.1f'],
  [F32, 0x80000000n, '-0.0f'],
  [F32, 0x7f7fffffn, '3.4028235e+38f'],
  [F32, 1n, '1e-45f'],
  [F32, 0xff800000n, 'as_float(0xff800000u)'],
  [F64, 0x4059000000000000n, '100.0'],
  [F64, 0x7ff8000000000001n, 'as_double(0x7ff8000000000001ul)'],
])('writes a float that reads back exactly (%#)', (type, bits, text) => {
  expect(literal(constant(type, bits)).text).toBe(text);
});

it.each([
  ['store float 1.0, ptr %p, align 4', []],
  ['store double 1.0, ptr %p, align 8', ['cl_khr_fp64']],
  ['%old = atomicrmw add ptr %p, i64 1 monotonic', ['cl_khr_int64_base_atomics']],
  ['%old = atomicrmw umax ptr %p, i64 1 monotonic', ['cl_khr_int64_extended_atomics']],
])('enables only the extensions that "%s" needs', (line, extensions) => {
  expect(sourceOf(`${line}\nret void`).match(/cl_khr\w+/g) ?? []).toEqual(extensions);
});

it('fences an atomic on the sides that its order asks for', () => {
  const steps = (order: string) =>
    sourceOf(`%old = atomicrmw add ptr %p, i32 1 ${order}\nret void`).match(/mem_fence|atomic_add/g);
  expect(steps('monotonic')).toEqual(['atomic_add']);
  expect(steps('acquire')).toEqual(['atomic_add', 'mem_fence']);
  expect(steps('release')).toEqual(['mem_fence', 'atomic_add']);
});

it("lets nothing in a kernel's name end its comment", () => {
  expect(sourceOf('ret void', 'a\n#b\\')).toContain('// a__b_\nkernel void k(');
});

it('keeps a load of local memory in its round, where sub-groups are emulated', () => {
  const body = `%local = call ptr @__syclpad_local_memory()
%seen = load float, ptr %local, align 4
call void @__syclpad_sub_group_barrier()
store float %seen, ptr %p, align 4
ret void`;
  const source = sourceOf(body, 'k', { usesSubGroups: true, subGroupSize: 32, localBytesPerItem: 0 });
  expect(source.match(/\w* ?local f32/g)).toEqual(['volatile local f32']);
});

it.each([
  ['negation', 'sub i16 0, %x'],
  ['magnitude', 'call i16 @llvm.abs.i16(i16 %x, i1 false)'],
])('shows the driver no 16-bit %s', (_, operation) => {
  const source = sourceOf(`%x = load i16, ptr %p, align 2
%y = ${operation}
%wide = sext i16 %y to i32
store i32 %wide, ptr %p, align 4
ret void`);
  expect(source).toContain('(launch.one - 1u) - ');
  expect(source).not.toMatch(/\b0u - /);
});
