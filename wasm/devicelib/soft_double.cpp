#include "soft_double.hpp"

#include "fused_multiply_add.hpp"
#include "rounding.hpp"

// These stand in for float and double, lest the optimiser turn tests of their bits back into floating-point
// comparisons.
enum class binary32 : uint32_t {};
enum class binary64 : uint64_t {};
template <> struct sycl::detail::float_format<binary32> : float_format<float> {};
template <> struct sycl::detail::float_format<binary64> : float_format<double> {};

using namespace devicelib;

namespace {

using format = float_format<binary64>;

SYCLPAD_INLINE extended<binary64> unpack(uint64_t bits) { return extend(binary64(bits)); }
SYCLPAD_INLINE uint64_t pack(extended<binary64> x) { return bits_of(rounded(x)); }
constexpr bool either_is_nan(uint64_t a, uint64_t b) { return is_nan(binary64(a)) || is_nan(binary64(b)); }

// Rounds towards zero, and saturates.
SYCLPAD_INLINE uint64_t integer_magnitude(uint64_t a) {
  const extended<binary64> x = unpack(a);
  if (x.exponent < 0 || is_nan(binary64(a)))
    return 0;
  return x.exponent < 64 ? x.significand >> (63 - x.exponent) : UINT64_MAX;
}

} // namespace

SYCLPAD_OUTLINE uint64_t __syclpad_f64_add(uint64_t a, uint64_t b) {
  if (either_is_nan(a, b) || (is_infinite(binary64(a)) && (a ^ b) == format::sign))
    return format::quiet_nan;
  return pack(unpack(a) + unpack(b));
}

SYCLPAD_OUTLINE uint64_t __syclpad_f64_mul(uint64_t a, uint64_t b) {
  return product_is_nan(binary64(a), binary64(b)) ? format::quiet_nan : pack(unpack(a) * unpack(b));
}

SYCLPAD_OUTLINE uint64_t __syclpad_f64_div(uint64_t a, uint64_t b) {
  const binary64 x = binary64(a), y = binary64(b);
  if (either_is_nan(a, b) || (is_zero(x) && is_zero(y)) || (is_infinite(x) && is_infinite(y)))
    return format::quiet_nan;
  return pack(unpack(a) / unpack(b));
}

SYCLPAD_OUTLINE uint64_t __syclpad_f64_fma(uint64_t a, uint64_t b, uint64_t c) {
  return bits_of(fused_multiply_add(binary64(a), binary64(b), binary64(c)));
}

SYCLPAD_OUTLINE uint64_t __syclpad_f64_sqrt(uint64_t a) {
  return is_nan(binary64(a)) || is_below_zero(binary64(a)) ? format::quiet_nan : pack(square_root(unpack(a)));
}

SYCLPAD_OUTLINE uint64_t __syclpad_f64_floor(uint64_t a) {
  return bits_of(is_negative(binary64(a)) ? whole_beyond(binary64(a)) : whole_part(binary64(a)));
}

uint64_t __syclpad_f64_ceil(uint64_t a) { return __syclpad_f64_floor(a ^ format::sign) ^ format::sign; }

uint64_t __syclpad_f64_trunc(uint64_t a) { return bits_of(whole_part(binary64(a))); }

SYCLPAD_OUTLINE uint64_t __syclpad_f64_rint(uint64_t a) {
  return bits_of(nearest_whole(binary64(a), has_odd_whole_part(binary64(a))));
}

SYCLPAD_OUTLINE uint32_t __syclpad_f64_compare(uint64_t a, uint64_t b) {
  const uint64_t x = rank_of(binary64(a)), y = rank_of(binary64(b));
  return either_is_nan(a, b) ? 8 : x < y ? 4 : x > y ? 2 : 1;
}

SYCLPAD_OUTLINE uint64_t __syclpad_f64_from_f32(uint32_t a) {
  const binary32 narrow{a};
  if (is_nan(narrow))
    return bits_of(with_sign<binary64>(format::quiet_nan, is_negative(narrow)));
  const extended<binary32> x = extend(narrow);
  return pack({uint64_t(x.significand) << 32, x.exponent, x.negative});
}

SYCLPAD_OUTLINE uint32_t __syclpad_f64_to_f32(uint64_t a) {
  const extended<binary64> x = unpack(a);
  if (is_nan(binary64(a)))
    return bits_of(with_sign<binary32>(float_format<binary32>::quiet_nan, x.negative));
  return bits_of(rounded(extended<binary32>{uint32_t(shift_sticky(x.significand, 32)), x.exponent, x.negative}));
}

SYCLPAD_OUTLINE uint64_t __syclpad_f64_from_u64(uint64_t a) { return pack(normalized<binary64>(a, 63, false)); }

uint64_t __syclpad_f64_from_i64(int64_t a) {
  return __syclpad_f64_from_u64(a < 0 ? -uint64_t(a) : a) | (a & format::sign);
}

SYCLPAD_OUTLINE uint64_t __syclpad_f64_to_u64(uint64_t a) {
  return is_negative(binary64(a)) ? 0 : integer_magnitude(a);
}

SYCLPAD_OUTLINE int64_t __syclpad_f64_to_i64(uint64_t a) {
  const uint64_t magnitude = integer_magnitude(a);
  if (magnitude > INT64_MAX)
    return is_negative(binary64(a)) ? INT64_MIN : INT64_MAX;
  return is_negative(binary64(a)) ? -magnitude : magnitude;
}
