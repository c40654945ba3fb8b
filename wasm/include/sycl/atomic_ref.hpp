// Atomic operations on an ordinary object.
#pragma once

#include <sycl/access.hpp>
#include <sycl/memory_model.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

template <memory_order ReadModifyWriteOrder> struct memory_order_traits {
  static constexpr memory_order read_order =
      ReadModifyWriteOrder == memory_order::acq_rel ? memory_order::acquire : ReadModifyWriteOrder;
  static constexpr memory_order write_order =
      ReadModifyWriteOrder == memory_order::acq_rel ? memory_order::release : ReadModifyWriteOrder;
};

template <typename T, memory_order DefaultOrder, memory_scope DefaultScope,
          access::address_space AddressSpace = access::address_space::generic_space>
class atomic_ref {
  static_assert(std::is_pointer_v<T> || (std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)),
                "sycl::atomic_ref takes a 32- or 64-bit integer, float, double or a pointer");
  static_assert(DefaultOrder != memory_order::acquire && DefaultOrder != memory_order::release,
                "the default order of a sycl::atomic_ref must be relaxed, acq_rel or seq_cst");

public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;

  static constexpr std::size_t required_alignment = sizeof(T);
  // WebGPU has no 64-bit atomics of its own.
  static constexpr bool is_always_lock_free = sizeof(T) == 4;
  static constexpr memory_order default_read_order = memory_order_traits<DefaultOrder>::read_order;
  static constexpr memory_order default_write_order = memory_order_traits<DefaultOrder>::write_order;
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  explicit atomic_ref(T &object) noexcept : object_(&object) {}
  atomic_ref(const atomic_ref &) noexcept = default;
  atomic_ref &operator=(const atomic_ref &) = delete;

  bool is_lock_free() const noexcept { return is_always_lock_free; }

  void store(T operand, memory_order order = default_write_order, memory_scope scope = DefaultScope) const noexcept {
    __atomic_store(within(scope), &operand, static_cast<int>(order));
  }

  T load(memory_order order = default_read_order, memory_scope scope = DefaultScope) const noexcept {
    T value;
    __atomic_load(within(scope), &value, static_cast<int>(order));
    return value;
  }

  T exchange(T operand, memory_order order = DefaultOrder, memory_scope scope = DefaultScope) const noexcept {
    T previous;
    __atomic_exchange(within(scope), &operand, &previous, static_cast<int>(order));
    return previous;
  }

  bool compare_exchange_strong(T &expected, T desired, memory_order success, memory_order failure,
                               memory_scope scope = DefaultScope) const noexcept {
    return __atomic_compare_exchange(within(scope), &expected, &desired, false, static_cast<int>(success),
                                     static_cast<int>(failure));
  }
  bool compare_exchange_strong(T &expected, T desired, memory_order order = DefaultOrder,
                               memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, order,
                                   order == memory_order::acq_rel ? memory_order::acquire : order, scope);
  }
  bool compare_exchange_weak(T &expected, T desired, memory_order success, memory_order failure,
                             memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, success, failure, scope);
  }
  bool compare_exchange_weak(T &expected, T desired, memory_order order = DefaultOrder,
                             memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, order, scope);
  }

  T fetch_add(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return __atomic_fetch_add(within(scope), scaled(operand), static_cast<int>(order));
  }
  T fetch_sub(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return __atomic_fetch_sub(within(scope), scaled(operand), static_cast<int>(order));
  }
  T fetch_min(T operand, memory_order order = DefaultOrder, memory_scope scope = DefaultScope) const noexcept {
    return __atomic_fetch_min(within(scope), operand, static_cast<int>(order));
  }
  T fetch_max(T operand, memory_order order = DefaultOrder, memory_scope scope = DefaultScope) const noexcept {
    return __atomic_fetch_max(within(scope), operand, static_cast<int>(order));
  }
  T fetch_and(T operand, memory_order order = DefaultOrder, memory_scope scope = DefaultScope) const noexcept {
    return __atomic_fetch_and(within(scope), operand, static_cast<int>(order));
  }
  T fetch_or(T operand, memory_order order = DefaultOrder, memory_scope scope = DefaultScope) const noexcept {
    return __atomic_fetch_or(within(scope), operand, static_cast<int>(order));
  }
  T fetch_xor(T operand, memory_order order = DefaultOrder, memory_scope scope = DefaultScope) const noexcept {
    return __atomic_fetch_xor(within(scope), operand, static_cast<int>(order));
  }

  operator T() const noexcept { return load(); }
  T operator=(T desired) const noexcept {
    store(desired);
    return desired;
  }

  T operator++(int) const noexcept { return fetch_add(1); }
  T operator--(int) const noexcept { return fetch_sub(1); }
  T operator++() const noexcept { return *this += 1; }
  T operator--() const noexcept { return *this -= 1; }
  T operator+=(difference_type operand) const noexcept { return fetch_add(operand) + operand; }
  T operator-=(difference_type operand) const noexcept { return fetch_sub(operand) - operand; }
  T operator&=(T operand) const noexcept { return fetch_and(operand) & operand; }
  T operator|=(T operand) const noexcept { return fetch_or(operand) | operand; }
  T operator^=(T operand) const noexcept { return fetch_xor(operand) ^ operand; }

private:
  T *within(memory_scope scope) const noexcept {
    __syclpad_at_scope(static_cast<int>(scope));
    return object_;
  }

  // The built-ins move a pointer by bytes.
  static difference_type scaled(difference_type operand) noexcept {
    if constexpr (std::is_pointer_v<T>)
      return operand * static_cast<difference_type>(sizeof(std::remove_pointer_t<T>));
    else
      return operand;
  }

  T *object_;
};

} // namespace sycl
