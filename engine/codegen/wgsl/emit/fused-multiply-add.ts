/** `sycl::fma` rounds once, and WGSL's `fma` may round twice. A `vec2u` here is a 64-bit integer, low word first. */
export const FUSED_MULTIPLY_ADD = [
  `// A finite float other than zero, as a 24-bit significand and the exponent of its last bit.
fn split_float(bits: u32) -> vec2i {
  let field = (bits >> 23u) & 0xffu;
  let significand = (bits & 0x7fffffu) | select(0x800000u, 0u, field == 0u);
  let shift = countLeadingZeros(significand) - 8u;
  return vec2i(i32(significand << shift), i32(max(field, 1u)) - 150 - i32(shift));
}`,
  `fn wide_product(a: u32, b: u32) -> vec2u {
  let cross1 = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
  let cross2 = (a & 0xffffu) * (b >> 16u) + (cross1 & 0xffffu);
  return vec2u(a * b, (a >> 16u) * (b >> 16u) + (cross1 >> 16u) + (cross2 >> 16u));
}`,
  `// The last bit of the result also says whether any bit was lost.
fn shift_right_sticky(x: vec2u, count: u32) -> vec2u {
  let wide = select(x, vec2u(x.y | min(x.x, 1u), 0u), count >= 32u);
  let rest = select(count, min(count - 32u, 31u), count >= 32u);
  let lost = min((wide.x << 1u) << (31u - rest), 1u);
  return vec2u((wide.x >> rest) | ((wide.y << 1u) << (31u - rest)) | lost, wide.y >> rest);
}`,
  `fn fused_multiply_add(a: f32, b: f32, c: f32) -> f32 {
  let bits = bitcast<vec3u>(vec3f(a, b, c));
  let sizes = bits & vec3u(0x7fffffffu);
  if (max(sizes.x, sizes.y) >= 0x7f800000u || min(sizes.x, sizes.y) == 0u) { return a * b + c; }
  if (sizes.z >= 0x7f800000u) { return c; }
  if (sizes.z == 0u) { return a * b; }

  // Both terms get their leading bit at 60 or 61, and then the same exponent.
  let x = split_float(bits.x);
  let y = split_float(bits.y);
  let z = split_float(bits.z);
  let exponent = max(x.y + y.y - 14, z.y - 38);
  let product = shift_right_sticky(wide_product(u32(x.x) << 7u, u32(y.x) << 7u), u32(exponent - (x.y + y.y - 14)));
  let addend = shift_right_sticky(vec2u(0u, u32(z.x) << 6u), u32(exponent - (z.y - 38)));

  let productLeads = product.y > addend.y || (product.y == addend.y && product.x >= addend.x);
  let larger = select(addend, product, productLeads);
  let smaller = select(product, addend, productLeads);
  let signBit = select(bits.z, bits.x ^ bits.y, productLeads) & 0x80000000u;
  var sum = larger + smaller + vec2u(0u, u32(larger.x + smaller.x < larger.x));
  if (i32(bits.x ^ bits.y ^ bits.z) < 0) { sum = larger - smaller - vec2u(0u, u32(larger.x < smaller.x)); }
  if ((sum.x | sum.y) == 0u) { return 0.0f; }

  let zeros = select(countLeadingZeros(sum.y), 32u + countLeadingZeros(sum.x), sum.y == 0u);
  let field = exponent + 190 - i32(zeros);
  if (field >= 255) { return bitcast<f32>(signBit | 0x7f800000u); }
  let leading = select(shift_right_sticky(sum, 32u - min(zeros, 32u)).x, sum.x << (zeros - 32u), zeros > 32u);
  let kept = shift_right_sticky(vec2u(leading, 0u), u32(max(1 - field, 0))).x;
  let roundsUp = (kept & 0xffu) + ((kept >> 8u) & 1u) > 0x80u;
  return bitcast<f32>(signBit | ((u32(max(field - 1, 0)) << 23u) + (kept >> 8u) + u32(roundsUp)));
}`,
];
