// Lifts a function of scalars, in detail::scalar, to the built-in that takes scalars, vecs, swizzles and marrays.
//
// Each built-in is a single variadic template. A program then pays only for what it calls, and after `using namespace
// sycl` the built-in yields to any function of <cmath>, of <algorithm> or of the program that fits as well.
#pragma once

#include <sycl/detail/elementwise.hpp>
#include <sycl/half.hpp>

namespace sycl::detail {

template <typename T, typename> using repeat_t = T;

template <typename T> inline constexpr bool is_integer_v = std::is_integral_v<T> && !std::is_same_v<T, bool>;

// Where long has 64 bits, size_t and uint64_t are one type, and programs mix them freely.
template <typename T>
using as_lp64_t = std::conditional_t<std::is_same_v<T, long>, long long,
                                     std::conditional_t<std::is_same_v<T, unsigned long>, unsigned long long, T>>;

// A family of built-ins says which elements it takes, and which type a call on scalars works in.
struct same_scalars {
  template <typename First, typename... Rest>
  static std::enable_if_t<(std::is_same_v<as_lp64_t<First>, as_lp64_t<Rest>> && ...),
                          std::common_type_t<First, Rest...>>
  scalar();
};
struct integer_family : same_scalars {
  template <typename T> static constexpr bool takes = is_integer_v<T>;
};
struct float_family : same_scalars {
  template <typename T> static constexpr bool takes = is_float_v<T>;
};
struct number_family : same_scalars {
  template <typename T> static constexpr bool takes = is_integer_v<T> || is_float_v<T>;
};

// The specification gives these an overload for each floating-point type, so their scalar arguments convert.
template <typename... Args> struct float_overloads {
  static float choose(repeat_t<float, Args>...);
  static double choose(repeat_t<double, Args>...);
  static half choose(repeat_t<half, Args>...);
};
struct math_family : float_family {
  template <typename... Args> static decltype(float_overloads<Args...>::choose(std::declval<Args>()...)) scalar();
};
struct single_precision_family {
  template <typename T> static constexpr bool takes = std::is_same_v<T, float>;
  template <typename... Args> static std::enable_if_t<(std::is_convertible_v<Args, float> && ...), float> scalar();
};

// Bit i stands for argument i.
enum scalar_arguments : unsigned { no_scalars, first_scalar, second_scalar, first_two_scalars, third_scalar };
inline constexpr unsigned last_two_scalars = second_scalar | third_scalar;

template <typename... Args> constexpr unsigned scalars_among() {
  unsigned scalars = 0, bit = 1;
  ((scalars |= is_container_v<Args> ? 0 : bit, bit <<= 1), ...);
  return scalars;
}

template <typename First, typename... Rest> struct first_container {
  using type = owner_t<First>;
};
template <typename First, typename Second, typename... Rest>
struct first_container<First, Second, Rest...>
    : std::conditional_t<is_container_v<First>, first_container<First>, first_container<Second, Rest...>> {};

template <typename Family, unsigned Scalars, bool HasContainer> struct operand_rule {
  template <typename... Args> using type = decltype(Family::template scalar<Args...>());
};
template <typename Family, unsigned Scalars> struct operand_rule<Family, Scalars, true> {
  template <typename... Args, typename V = typename first_container<Args...>::type>
  static std::enable_if_t<
      (fits_v<V, Args> && ...) && (scalars_among<Args...>() == no_scalars || scalars_among<Args...>() == Scalars), V>
  container();
  template <typename... Args> using type = decltype(container<Args...>());
};

template <typename Family, typename V> using if_takes_t = std::enable_if_t<Family::template takes<element_t<V>>, V>;

// The scalar or container that a call works on. Beside containers, the arguments in `Scalars` may be scalars.
template <typename Family, unsigned Scalars, typename... Args>
using operand_t =
    if_takes_t<Family, typename operand_rule<Family, Scalars, (is_container_v<Args> || ...)>::template type<Args...>>;

// Gathers `function(lane index)` in the shape of `V`. Truth values make a mask.
template <typename V, typename Function> auto map_lanes(Function function) {
  using R = decltype(function(0));
  if constexpr (!is_container_v<V>) {
    return function(0);
  } else if constexpr (std::is_same_v<R, bool>) {
    typename shape<V>::mask result{};
    for (std::size_t i = 0; i < lanes_v<V>; ++i)
      result[i] = function(i) ? shape<V>::truth : 0;
    return result;
  } else {
    with_element_t<V, R> result{};
    for (std::size_t i = 0; i < lanes_v<V>; ++i)
      result[i] = function(i);
    return result;
  }
}

} // namespace sycl::detail

#define SYCLPAD_BUILTIN_WITH_SCALARS(name, family, arity, scalars)                                                     \
  template <typename... Args, std::enable_if_t<sizeof...(Args) == arity, int> = 0,                                     \
            typename V = ::sycl::detail::operand_t<::sycl::detail::family, ::sycl::detail::scalars, Args...>>          \
  auto name(Args... args) {                                                                                            \
    using namespace ::sycl::detail;                                                                                    \
    if constexpr (is_container_v<V>)                                                                                   \
      return map_lanes<V>([&](std::size_t i) { return scalar::name(lane<element_t<V>>(args, i)...); });                \
    else                                                                                                               \
      return scalar::name(static_cast<V>(args)...);                                                                    \
  }

#define SYCLPAD_BUILTIN(name, family, arity) SYCLPAD_BUILTIN_WITH_SCALARS(name, family, arity, no_scalars)
