// Products twice as wide as their factors. The device library shares this header.
#pragma once

#include <stdint.h>

namespace sycl::detail {

template <typename Word> struct double_word {
  Word high;
  Word low;
};

[[gnu::always_inline]] constexpr double_word<uint32_t> wide_product(uint32_t a, uint32_t b) {
  const uint64_t product = uint64_t(a) * b;
  return {uint32_t(product >> 32), uint32_t(product)};
}

[[gnu::always_inline]] constexpr double_word<uint64_t> wide_product(uint64_t a, uint64_t b) {
  const uint64_t a_low = uint32_t(a), a_high = a >> 32, b_low = uint32_t(b), b_high = b >> 32;
  const uint64_t lowest = a_low * b_low;
  const uint64_t first = a_high * b_low + (lowest >> 32);
  const uint64_t second = a_low * b_high + uint32_t(first);
  return {a_high * b_high + (first >> 32) + (second >> 32), second << 32 | uint32_t(lowest)};
}

} // namespace sycl::detail
