#pragma once

#include <sycl/detail/builtin.hpp>
#include <sycl/detail/scalar_math.hpp>

namespace sycl {
namespace detail {

template <typename... Args, typename V = operand_t<float_family, no_scalars, Args...>>
std::enable_if_t<lanes_v<V> <= 4, V> point_of();
template <typename... Args> using point_t = decltype(point_of<Args...>());

// float for half, whose squares would soon overflow.
template <typename V> using coordinate_t = decltype(+element_t<V>());

template <typename V> coordinate_t<V> sum_of_products(const V &p, const V &q) {
  using F = coordinate_t<V>;
  F sum = lane<F>(p, 0) * lane<F>(q, 0);
  for (std::size_t i = 1; i < lanes_v<V>; ++i)
    sum += lane<F>(p, i) * lane<F>(q, i);
  return sum;
}

// Gives the length of `p`, after scaling `p` by a power of two if its squares would overflow or vanish.
template <typename V> coordinate_t<V> scaled_length(V &p, coordinate_t<V> &scale) {
  using F = coordinate_t<V>;
  using format = float_format<F>;
  scale = 1;
  F squares = sum_of_products(p, p);
  if constexpr (std::is_same_v<F, element_t<V>>) {
    if (!is_finite(squares) || exponent_field(squares) < format::width) {
      constexpr word_t<F> step = word_t<F>(format::bias * 3 / 4) << format::fraction_bits;
      scale = from_bits<F>(is_finite(squares) ? format::one + step : format::one - step);
      p *= scale;
      squares = sum_of_products(p, p);
    }
  }
  return scalar::sqrt(squares);
}

template <typename V> V divided_unless_by_zero(const V &p, coordinate_t<V> divisor) {
  if (is_zero(divisor))
    return p;
  return map_lanes<V>([&](std::size_t i) -> element_t<V> { return lane<coordinate_t<V>>(p, i) / divisor; });
}

} // namespace detail

template <typename P, typename Q, typename V = detail::point_t<P, Q>,
          typename = std::enable_if_t<detail::lanes_v<V> >= 3>>
V cross(P p, Q q) {
  V result{};
  result[0] = +p[1] * q[2] - +p[2] * q[1];
  result[1] = +p[2] * q[0] - +p[0] * q[2];
  result[2] = +p[0] * q[1] - +p[1] * q[0];
  return result;
}

template <typename P, typename Q, typename V = detail::point_t<P, Q>> detail::element_t<V> dot(P p, Q q) {
  return detail::sum_of_products<V>(p, q);
}

template <typename P, typename V = detail::point_t<P>> detail::element_t<V> length(P p) {
  V scaled = p;
  detail::coordinate_t<V> scale;
  const auto result = detail::scaled_length(scaled, scale);
  return scale == 1 ? result : result / scale;
}

template <typename P, typename V = detail::point_t<P>> V normalize(P p) {
  V scaled = p;
  detail::coordinate_t<V> scale;
  const auto length = detail::scaled_length(scaled, scale);
  // Scaling down may have made a small coordinate denormal, though its quotient is not.
  if (scale < 1)
    return detail::divided_unless_by_zero<V>(p, length) * detail::element_t<V>(scale);
  return detail::divided_unless_by_zero(scaled, length);
}

template <typename P, typename Q, typename V = detail::point_t<P, Q>> detail::element_t<V> distance(P p, Q q) {
  return sycl::length(p - q);
}

template <typename P, typename V = detail::point_t<P>> detail::element_t<V> fast_length(P p) {
  return detail::scalar::sqrt(detail::sum_of_products<V>(p, p));
}

template <typename P, typename V = detail::point_t<P>> V fast_normalize(P p) {
  return detail::divided_unless_by_zero<V>(p, sycl::fast_length(p));
}

template <typename P, typename Q, typename V = detail::point_t<P, Q>> detail::element_t<V> fast_distance(P p, Q q) {
  return sycl::fast_length(p - q);
}

} // namespace sycl
