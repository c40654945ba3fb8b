#pragma once

#include <sycl/detail/float_format.hpp>
#include <sycl/half.hpp>

#include <cmath>
#include <limits>
#include <type_traits>

namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

namespace detail {

template <rounding_mode Mode, typename F> F round_to_integral(F x) {
  if constexpr (Mode == rounding_mode::rte)
    return std::rint(x);
  else if constexpr (Mode == rounding_mode::rtp)
    return std::ceil(x);
  else if constexpr (Mode == rounding_mode::rtn)
    return std::floor(x);
  else
    return x;
}

// Positive if `rounded` is further from zero than `exact`, negative if it is nearer.
template <typename To, typename From> int overshoot(To rounded, From exact) {
  if constexpr (is_float_v<From>) {
    const auto back = magnitude_bits(static_cast<From>(rounded));
    return is_nan(exact) ? 0 : (back > magnitude_bits(exact)) - (back < magnitude_bits(exact));
  } else {
    constexpr float past_max = 2.0f * static_cast<float>(std::numeric_limits<From>::max() / 2 + 1);
    if (is_infinite(rounded) || rounded >= past_max)
      return 1;
    const From back = static_cast<From>(rounded);
    return back == exact ? 0 : (back > exact) != is_negative(rounded) ? 1 : -1;
  }
}

template <typename To, rounding_mode Mode, typename From> To convert_element(From x) {
  constexpr bool is_directed = Mode != rounding_mode::automatic && Mode != rounding_mode::rte;
  if constexpr (is_float_v<From> && std::is_integral_v<To> && !std::is_same_v<To, bool>) {
    return static_cast<To>(round_to_integral<Mode>(+x));
  } else if constexpr (is_float_v<To> && is_directed && sizeof(From) >= sizeof(To)) {
    const To nearest = static_cast<To>(x);
    const bool away_from_zero = Mode == (is_negative(nearest) ? rounding_mode::rtn : rounding_mode::rtp);
    const int error = overshoot(nearest, x);
    return from_bits<To>(bits_of(nearest) + (error < 0 && away_from_zero) - (error > 0 && !away_from_zero));
  } else {
    return static_cast<To>(x);
  }
}

} // namespace detail
} // namespace sycl
