// SYCL 1.2.1's atomic class, which accessors in atomic mode give.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <typename T, access::address_space AddressSpace = access::address_space::global_space> class atomic {
public:
  using value_type = T;

  template <typename PointerT, access::decorated Decoration>
  atomic(multi_ptr<PointerT, AddressSpace, Decoration> pointer) : object_(reinterpret_cast<T *>(pointer.get())) {
    static_assert(sizeof(PointerT) == sizeof(T), "a sycl::atomic must have the size of the object that it points to");
  }

  void store(T operand, memory_order order = relaxed) const { ref().store(operand, order); }
  T load(memory_order order = relaxed) const { return ref().load(order); }
  T exchange(T operand, memory_order order = relaxed) const { return ref().exchange(operand, order); }
  bool compare_exchange_strong(T &expected, T desired, memory_order success = relaxed,
                               memory_order failure = relaxed) const {
    return ref().compare_exchange_strong(expected, desired, success, failure);
  }
  T fetch_add(T operand, memory_order order = relaxed) const { return ref().fetch_add(operand, order); }
  T fetch_sub(T operand, memory_order order = relaxed) const { return ref().fetch_sub(operand, order); }
  T fetch_and(T operand, memory_order order = relaxed) const { return ref().fetch_and(operand, order); }
  T fetch_or(T operand, memory_order order = relaxed) const { return ref().fetch_or(operand, order); }
  T fetch_xor(T operand, memory_order order = relaxed) const { return ref().fetch_xor(operand, order); }
  T fetch_min(T operand, memory_order order = relaxed) const { return ref().fetch_min(operand, order); }
  T fetch_max(T operand, memory_order order = relaxed) const { return ref().fetch_max(operand, order); }

private:
  static constexpr memory_order relaxed = memory_order::relaxed;

  auto ref() const { return atomic_ref<T, relaxed, memory_scope::device, AddressSpace>(*object_); }

  T *object_;
};

template <typename T, access::address_space Space>
T atomic_load(atomic<T, Space> object, memory_order order = memory_order::relaxed) {
  return object.load(order);
}

template <typename T, access::address_space Space>
bool atomic_compare_exchange_strong(atomic<T, Space> object, T &expected, typename atomic<T, Space>::value_type desired,
                                    memory_order success = memory_order::relaxed,
                                    memory_order failure = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, success, failure);
}

#define SYCLPAD_ATOMIC_FUNCTION(NAME)                                                                                  \
  template <typename T, access::address_space Space>                                                                   \
  auto atomic_##NAME(atomic<T, Space> object, typename atomic<T, Space>::value_type operand,                           \
                     memory_order order = memory_order::relaxed) {                                                     \
    return object.NAME(operand, order);                                                                                \
  }

SYCLPAD_ATOMIC_FUNCTION(store)
SYCLPAD_ATOMIC_FUNCTION(exchange)
SYCLPAD_ATOMIC_FUNCTION(fetch_add)
SYCLPAD_ATOMIC_FUNCTION(fetch_sub)
SYCLPAD_ATOMIC_FUNCTION(fetch_and)
SYCLPAD_ATOMIC_FUNCTION(fetch_or)
SYCLPAD_ATOMIC_FUNCTION(fetch_xor)
SYCLPAD_ATOMIC_FUNCTION(fetch_min)
SYCLPAD_ATOMIC_FUNCTION(fetch_max)

#undef SYCLPAD_ATOMIC_FUNCTION

} // namespace sycl
