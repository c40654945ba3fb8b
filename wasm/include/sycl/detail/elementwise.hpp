// One view of scalars and of the containers (vec, its swizzles and marray) for code that works lane by lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {
template <typename T, int N> class vec;
template <typename T, std::size_t N> class marray;
} // namespace sycl

namespace sycl::detail {

template <std::size_t Bytes>
using signed_of_size_t = std::conditional_t<
    Bytes == 1, std::int8_t,
    std::conditional_t<Bytes == 2, std::int16_t, std::conditional_t<Bytes == 4, std::int32_t, std::int64_t>>>;

template <typename T> struct shape {
  using owner = T;
  using element = T;
  static constexpr bool is_container = false;
  static constexpr bool is_vec = false;
  static constexpr std::size_t lanes = 1;
  template <typename U> using with_element = U;
};

template <typename T, int N> struct shape<vec<T, N>> {
  using owner = vec<T, N>;
  using element = T;
  static constexpr bool is_container = true;
  static constexpr bool is_vec = true;
  static constexpr std::size_t lanes = N;
  template <typename U> using with_element = vec<U, N>;
  // What a comparison gives, and how it says yes.
  using mask = vec<signed_of_size_t<sizeof(T)>, N>;
  static constexpr int truth = -1;
};

template <typename T, std::size_t N> struct shape<marray<T, N>> {
  using owner = marray<T, N>;
  using element = T;
  static constexpr bool is_container = true;
  static constexpr bool is_vec = false;
  static constexpr std::size_t lanes = N;
  template <typename U> using with_element = marray<U, N>;
  using mask = marray<bool, N>;
  static constexpr bool truth = true;
};

// A swizzle, or a class derived from a container, has the shape of the container that would hold its value.
template <typename T, typename = void> struct shape_of : shape<T> {};
template <typename T> struct shape_of<T, std::void_t<typename T::sycl_owner>> : shape<typename T::sycl_owner> {};

template <typename T> using owner_t = typename shape_of<T>::owner;
template <typename T> using element_t = typename shape_of<T>::element;
template <typename T, typename U> using with_element_t = typename shape_of<T>::template with_element<U>;
template <typename T> inline constexpr bool is_container_v = shape_of<T>::is_container;
template <typename T> inline constexpr std::size_t lanes_v = shape_of<T>::lanes;

// Whether `Operand` is a `Container`, or a scalar to use in each of its lanes.
template <typename Container, typename Operand>
inline constexpr bool fits_v =
    std::is_same_v<owner_t<Operand>, Container> || std::is_convertible_v<const Operand &, element_t<Container>>;

template <typename T, typename Operand> constexpr T lane(const Operand &operand, std::size_t index) {
  if constexpr (is_container_v<Operand> && !std::is_same_v<Operand, T>)
    return static_cast<T>(operand[lanes_v<Operand> == 1 ? 0 : index]);
  else
    return static_cast<T>(operand);
}

// Backwards, so that the first lane of a swizzle wins over an undefined_lane that shares its element.
template <typename Target, typename Source> constexpr void assign_lanes(Target &target, const Source &source) {
  for (std::size_t i = lanes_v<Source>; i-- > 0;)
    target[i] = source[i];
}

// How many elements `Part` gives to the constructor of `Container`; none if it does not belong there.
template <typename Container, typename Part>
inline constexpr std::size_t part_size_v =
    std::is_convertible_v<const Part &, element_t<Container>> ? 1
    : std::is_same_v<owner_t<Part>, with_element_t<Part, element_t<Container>>> &&
            shape_of<Part>::is_vec == shape<Container>::is_vec
        ? lanes_v<Part>
        : 0;

template <typename Container, typename... Parts>
inline constexpr bool are_parts_of_v =
    ((part_size_v<Container, Parts> != 0) && ...) && (part_size_v<Container, Parts> + ... + 0) == lanes_v<Container>;

template <typename Container, typename Part> constexpr void append_part(element_t<Container> *&next, const Part &part) {
  if constexpr (part_size_v<Container, Part> == 1)
    *next++ = static_cast<element_t<Container>>(part);
  else
    for (std::size_t i = 0; i < lanes_v<Part>; ++i)
      *next++ = part[i];
}

// A container of one element converts to it. That conversion must not be a template, or no standard conversion could
// follow it, so the others convert to a type that nobody asks for.
struct not_a_scalar {
  not_a_scalar() = delete;
};
template <typename T, std::size_t N> using scalar_if_single_t = std::conditional_t<N == 1, T, not_a_scalar>;

} // namespace sycl::detail
