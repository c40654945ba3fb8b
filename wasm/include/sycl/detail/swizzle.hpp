// What vec and its swizzles have in common, and the swizzles themselves.
#pragma once

#include <sycl/bit_cast.hpp>
#include <sycl/detail/elementwise_operators.hpp>
#include <sycl/detail/vec_names.hpp>
#include <sycl/rounding_mode.hpp>

namespace sycl::detail {

template <typename T, int N> class swizzle_view;

constexpr bool is_vec_size(int n) { return n == 1 || n == 2 || n == 3 || n == 4 || n == 8 || n == 16; }
constexpr int stored_lanes(int n) { return n == 3 ? 4 : n; }

template <int... Indexes> constexpr bool are_distinct() {
  constexpr unsigned used = ((1u << (Indexes & 31)) | ...);
  return __builtin_popcount(used) == sizeof...(Indexes);
}

template <typename Self, typename T, int N>
class vec_interface : public vec_names<Self, N>, public elementwise::operators<Self, vec<T, N>> {
public:
  using element_type = T;
  using value_type = T;

  static constexpr std::size_t size() noexcept { return N; }
  static constexpr std::size_t byte_size() noexcept { return sizeof(T) * stored_lanes(N); }
  static constexpr std::size_t get_count() { return size(); }
  static constexpr std::size_t get_size() { return byte_size(); }

  constexpr operator scalar_if_single_t<T, N>() const { return self()[0]; }

  // From half to int, say, which would otherwise take two user-defined conversions.
  template <typename U, typename Element = T,
            typename = std::enable_if_t<N == 1 && !std::is_arithmetic_v<Element> && std::is_arithmetic_v<U>>>
  explicit constexpr operator U() const {
    return static_cast<U>(self()[0]);
  }

  template <int... Indexes> constexpr auto swizzle() { return view<Indexes...>(self()); }
  template <int... Indexes> constexpr auto swizzle() const { return view<Indexes...>(self()); }

  template <typename To, rounding_mode Mode = rounding_mode::automatic> vec<To, N> convert() const {
    vec<To, N> result{};
    for (int i = 0; i < N; ++i)
      result[i] = convert_element<To, Mode>(self()[i]);
    return result;
  }

  template <typename To> To as() const {
    static_assert(sizeof(To) == byte_size(), "vec::as needs a vec with the same size in bytes");
    return sycl::bit_cast<To>(vec<T, N>(self()));
  }

  // The source and the target are pointers, multi_ptrs or accessors. `offset` counts whole vectors.
  template <typename Source> void load(std::size_t offset, const Source &source) {
    for (int i = 0; i < N; ++i)
      self()[i] = source[offset * N + i];
  }
  template <typename Target> void store(std::size_t offset, Target &&target) const {
    for (int i = 0; i < N; ++i)
      target[offset * N + i] = self()[i];
  }

private:
  constexpr Self &self() { return static_cast<Self &>(*this); }
  constexpr const Self &self() const { return static_cast<const Self &>(*this); }

  template <int First, int... Rest, typename Source> static constexpr auto view(Source &source) {
    static_assert(is_vec_size(1 + sizeof...(Rest)), "a swizzle has 1, 2, 3, 4, 8 or 16 elements");
    static_assert(First >= 0 && First < N && ((Rest >= undefined_lane && Rest < N) && ...),
                  "a swizzle's indexes must be less than the number of elements");
    using Element = std::remove_reference_t<decltype(source[0])>;
    using View =
        swizzle_view<std::conditional_t<are_distinct<First, Rest...>(), Element, const Element>, 1 + sizeof...(Rest)>;
    return View({&source[First], &source[Rest == undefined_lane ? First : Rest]...});
  }
};

// A view of some elements of a vec, read-only if `T` is const. Which elements is not part of the type, so that all the
// swizzles of one size share their instantiations; the optimiser sees through the pointers.
template <typename T, int N> class swizzle_view : public vec_interface<swizzle_view<T, N>, std::remove_const_t<T>, N> {
  using owner = vec<std::remove_const_t<T>, N>;

public:
  swizzle_view(const swizzle_view &) = default;

  constexpr T &operator[](int index) const { return *elements_[index]; }

  constexpr const swizzle_view &operator=(const swizzle_view &other) const { return assign(other); }
  template <typename Other = owner, typename = std::enable_if_t<fits_v<owner, Other>>>
  constexpr const swizzle_view &operator=(const Other &other) const {
    return assign(owner(other));
  }

private:
  template <typename, typename, int> friend class vec_interface;

  explicit constexpr swizzle_view(T *const (&elements)[N]) : elements_{} {
    for (int i = 0; i < N; ++i)
      elements_[i] = elements[i];
  }

  // By value, since the source may be a view of the same elements.
  constexpr const swizzle_view &assign(owner value) const {
    static_assert(!std::is_const_v<T>, "cannot assign to a swizzle of a const vec, or to one that repeats an element");
    assign_lanes(*this, value);
    return *this;
  }

  T *elements_[N];
};

} // namespace sycl::detail
