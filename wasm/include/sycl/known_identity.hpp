// The identities of the standard operations.
#pragma once

#include <sycl/functional.hpp>

#include <complex>
#include <limits>

namespace sycl {

class half;

namespace detail {

template <typename Operation, template <typename> class Template> inline constexpr bool is_operation = false;
template <template <typename> class Template, typename T>
inline constexpr bool is_operation<Template<T>, Template> = true;

template <typename T> inline constexpr bool is_complex = false;
template <typename T> inline constexpr bool is_complex<std::complex<T>> = true;

// Gives void where there is none.
template <typename Operation, typename T> constexpr auto scalar_identity() {
  using limits = std::numeric_limits<T>;
  constexpr bool integral = std::is_integral_v<T>;
  constexpr bool floating = std::is_floating_point_v<T> || std::is_same_v<T, half>;
  constexpr bool number = integral || floating || is_complex<T>;

  if constexpr (number && is_operation<Operation, plus>)
    return T(0);
  else if constexpr (number && is_operation<Operation, multiplies>)
    return T(1);
  else if constexpr (integral && is_operation<Operation, bit_and>)
    return static_cast<T>(-1);
  else if constexpr (integral && (is_operation<Operation, bit_or> || is_operation<Operation, bit_xor>))
    return T(0);
  else if constexpr (integral && (is_operation<Operation, logical_and> || is_operation<Operation, std::logical_and>))
    return T(true);
  else if constexpr (integral && (is_operation<Operation, logical_or> || is_operation<Operation, std::logical_or>))
    return T(false);
  else if constexpr (integral && is_operation<Operation, minimum>)
    return limits::max();
  else if constexpr (integral && is_operation<Operation, maximum>)
    return limits::lowest();
  else if constexpr (floating && is_operation<Operation, minimum>)
    return limits::infinity();
  else if constexpr (floating && is_operation<Operation, maximum>)
    return -limits::infinity();
}

template <typename Operation, typename T>
using identity_type = decltype(scalar_identity<std::remove_cv_t<Operation>, element_t<std::remove_cv_t<T>>>());

template <typename Operation, typename T, typename = identity_type<Operation, T>> struct identity_value {
  static constexpr T value = T(scalar_identity<std::remove_cv_t<Operation>, element_t<std::remove_cv_t<T>>>());
};
template <typename Operation, typename T> struct identity_value<Operation, T, void> {};

} // namespace detail

template <typename BinaryOperation, typename AccumulatorT>
struct has_known_identity : std::negation<std::is_void<detail::identity_type<BinaryOperation, AccumulatorT>>> {};
template <typename BinaryOperation, typename AccumulatorT>
inline constexpr bool has_known_identity_v = has_known_identity<BinaryOperation, AccumulatorT>::value;

template <typename BinaryOperation, typename AccumulatorT>
struct known_identity : detail::identity_value<BinaryOperation, AccumulatorT> {};
template <typename BinaryOperation, typename AccumulatorT>
inline constexpr AccumulatorT known_identity_v = known_identity<BinaryOperation, AccumulatorT>::value;

} // namespace sycl
