/** Operations that WGSL lacks, or leaves looser than C++ does. A shader gets those that it calls. */
import { GLOBAL_FLOOR, LOCK_COUNT } from '../abi.ts';
import { unsigned } from '../syntax/expression.ts';

const LOCK = `scratch[(address >> 3u) % ${unsigned(LOCK_COUNT)}]`;

const HELPERS = [
  `// Keeps a constant from the compiler, which would refuse infinities, NaNs and overflow, or assume that there are none.
fn opaque(bits: u32) -> u32 { return bits | launch.zero; }`,
  `// Keeps the compiler from rearranging arithmetic in a way that would round differently.
fn as_is(x: f32) -> f32 { return bitcast<f32>(opaque(bitcast<u32>(x))); }`,
  `// By its bits, since a WGSL compiler may assume that there are no NaNs.
fn is_nan(x: f32) -> bool { return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u; }`,
  `fn is_zero(x: f32) -> bool { return (bitcast<u32>(x) << 1u) == 0u; }`,
  `fn is_zero_or_nan(x: f32) -> bool { return is_zero(x) | is_nan(x); }`,
  `fn has_bits(x: f32, bits: u32) -> bool { return bitcast<u32>(x) == bits; }`,
  `fn has_bits_or_nan(x: f32, bits: u32) -> bool { return has_bits(x, bits) | is_nan(x); }`,
  `// Unlike abs, it cannot flush a tiny number to zero.
fn magnitude(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) & 0x7fffffffu); }`,
  `// Unlike a minus sign, it cannot flush a tiny number to zero.
fn negated(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) ^ 0x80000000u); }`,
  `// Both halves are exact, so it rounds once. A driver's own conversion may round twice where the top bit is set.
fn nearest_float(x: u32) -> f32 { return f32(x >> 16u) * 65536.0 + f32(x & 0xffffu); }`,
  `fn unordered(a: f32, b: f32) -> bool { return is_nan(a) | is_nan(b); }`,
  `fn less_or_greater(a: f32, b: f32) -> bool { return (a < b) | (a > b); }`,
  `fn min_number(a: f32, b: f32) -> f32 { return select(a, b, (b < a) | is_nan(a)); }`,
  `fn max_number(a: f32, b: f32) -> f32 { return select(a, b, (b > a) | is_nan(a)); }`,
  `fn min_signed(a: u32, b: u32) -> u32 { return u32(min(i32(a), i32(b))); }`,
  `fn max_signed(a: u32, b: u32) -> u32 { return u32(max(i32(a), i32(b))); }`,
  `fn copy_sign(a: f32, b: f32) -> f32 {
  return bitcast<f32>((bitcast<u32>(a) & 0x7fffffffu) | (bitcast<u32>(b) & 0x80000000u));
}`,
  `// WGSL has no 64-bit atomics, so each takes a lock.
var<workgroup> localLock: atomic<u32>;

fn try_lock(address: u32) -> u32 {
  if (address < ${unsigned(GLOBAL_FLOOR)}) { return atomicExchange(&localLock, 1u); }
  return atomicExchange(&${LOCK}, 1u);
}`,
  `// A compiler that saw the same test twice would move the locked code out of its loop, and its holder would wait for the rest.
fn was_open(holder: u32) -> bool { return holder == launch.zero; }`,
  `// Nothing orders atomics in WGSL, except that this one needs the result of those that it must follow.
fn unlock(address: u32, after: u32) {
  let open = after & launch.zero;
  if (address < ${unsigned(GLOBAL_FLOOR)}) { atomicStore(&localLock, open); } else { atomicStore(&${LOCK}, open); }
}`,
];

const HELPERS_BY_NAME = new Map(HELPERS.map((text) => [/^fn (\w+)/m.exec(text)?.[1], text]));

export function helpersCalledBy(code: string): string[] {
  const found = new Set<string>();
  const search = (text: string): void => {
    for (const [, name] of text.matchAll(/(\w+)\(/g)) {
      const helper = HELPERS_BY_NAME.get(name);
      if (helper === undefined || found.has(helper)) continue;
      found.add(helper);
      search(helper);
    }
  };
  search(code);
  return HELPERS.filter((helper) => found.has(helper));
}
