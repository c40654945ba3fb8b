// One bit for each work-item of a sub-group.
#pragma once

#include <sycl/group_algorithms.hpp>
#include <sycl/marray.hpp>

#include <cstdint>

namespace sycl::ext::oneapi {

class sub_group_mask {
  using word = std::uint64_t;

public:
  static constexpr std::size_t max_bits = 64;

  class reference {
  public:
    operator bool() const { return mask_.test(lane_); }
    reference &operator=(bool value) {
      mask_.set(lane_, value);
      return *this;
    }
    reference &operator=(const reference &other) { return *this = static_cast<bool>(other); }

  private:
    friend sub_group_mask;
    reference(sub_group_mask &mask, id<1> lane) : mask_(mask), lane_(lane) {}
    sub_group_mask &mask_;
    id<1> lane_;
  };

  sub_group_mask() : sub_group_mask(0) {}
  sub_group_mask(unsigned long long bits) : sub_group_mask(bits, __syclpad_sub_group_size()) {}

  bool test(id<1> lane) const { return (bits_ & bit(lane)) != 0; }
  bool operator[](id<1> lane) const { return test(lane); }
  reference operator[](id<1> lane) { return {*this, lane}; }
  bool all() const { return count() == size_; }
  bool any() const { return bits_ != 0; }
  bool none() const { return bits_ == 0; }
  std::uint32_t count() const { return __builtin_popcountll(bits_); }
  std::uint32_t size() const { return size_; }

  // Both give size() for an empty mask.
  id<1> find_low() const { return any() ? __builtin_ctzll(bits_) : size_; }
  id<1> find_high() const { return any() ? max_bits - 1 - __builtin_clzll(bits_) : size_; }

  template <typename T> void insert_bits(T bits, id<1> lane = 0) {
    const word field = shifted_left(lowest(8 * sizeof(T)), lane);
    assign((bits_ & ~field) | (shifted_left(bits, lane) & field));
  }
  template <typename T, std::size_t N> void insert_bits(const marray<T, N> &bits, id<1> lane = 0) {
    for (std::size_t i = 0; i < N; ++i)
      insert_bits(bits[i], lane + i * 8 * sizeof(T));
  }
  template <typename T> void extract_bits(T &bits, id<1> lane = 0) const {
    bits = static_cast<T>((*this >> lane).bits_);
  }
  template <typename T, std::size_t N> void extract_bits(marray<T, N> &bits, id<1> lane = 0) const {
    for (std::size_t i = 0; i < N; ++i)
      extract_bits(bits[i], lane + i * 8 * sizeof(T));
  }

  void set() { assign(~word()); }
  void set(id<1> lane, bool value = true) { assign(value ? bits_ | bit(lane) : bits_ & ~bit(lane)); }
  void reset() { assign(0); }
  void reset(id<1> lane) { set(lane, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { assign(~bits_); }
  void flip(id<1> lane) { assign(bits_ ^ bit(lane)); }

  bool operator==(const sub_group_mask &other) const { return bits_ == other.bits_; }
  bool operator!=(const sub_group_mask &other) const { return bits_ != other.bits_; }
  sub_group_mask &operator&=(const sub_group_mask &other) { return assign(bits_ & other.bits_); }
  sub_group_mask &operator|=(const sub_group_mask &other) { return assign(bits_ | other.bits_); }
  sub_group_mask &operator^=(const sub_group_mask &other) { return assign(bits_ ^ other.bits_); }
  sub_group_mask &operator<<=(std::size_t shift) { return assign(shifted_left(bits_, shift)); }
  sub_group_mask &operator>>=(std::size_t shift) { return assign(shift < max_bits ? bits_ >> shift : 0); }
  sub_group_mask operator~() const { return {~bits_, size_}; }
  sub_group_mask operator<<(std::size_t shift) const { return sub_group_mask(*this) <<= shift; }
  sub_group_mask operator>>(std::size_t shift) const { return sub_group_mask(*this) >>= shift; }
  friend sub_group_mask operator&(sub_group_mask lhs, const sub_group_mask &rhs) { return lhs &= rhs; }
  friend sub_group_mask operator|(sub_group_mask lhs, const sub_group_mask &rhs) { return lhs |= rhs; }
  friend sub_group_mask operator^(sub_group_mask lhs, const sub_group_mask &rhs) { return lhs ^= rhs; }

private:
  sub_group_mask(word bits, std::uint32_t size) : bits_(bits & lowest(size)), size_(size) {}

  static word shifted_left(word bits, std::size_t shift) { return shift < max_bits ? bits << shift : 0; }
  static word bit(std::size_t lane) { return shifted_left(1, lane); }
  static word lowest(std::size_t count) { return bit(count) - 1; }
  sub_group_mask &assign(word bits) { return *this = {bits, size_}; }

  word bits_;
  std::uint32_t size_;
};

inline sub_group_mask group_ballot(sub_group members, bool predicate = true) {
  const std::uint64_t own = std::uint64_t(predicate) << members.get_local_linear_id();
  return reduce_over_group(members, own, sycl::bit_or<std::uint64_t>());
}

} // namespace sycl::ext::oneapi
