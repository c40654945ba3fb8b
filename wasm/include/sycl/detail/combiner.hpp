// A binary operation on partial results, which always has an identity.
#pragma once

#include <sycl/known_identity.hpp>

#include <optional>

namespace sycl::detail {

template <typename T, typename Operation, bool HasIdentity> struct combiner {
  using value_type = T;
  using operation_type = Operation;
  static constexpr bool has_identity = HasIdentity;

  // Where the operation has no identity, "no value yet" serves as one.
  using partial = std::conditional_t<HasIdentity, T, std::optional<T>>;

  // The program's function object may have an operator() that is not const.
  mutable Operation operation;
  partial identity;

  partial operator()(const partial &x, const partial &y) const {
    if constexpr (HasIdentity)
      return operation(x, y);
    else
      return x && y ? partial(operation(*x, *y)) : x ? x : y;
  }

  static T value_of(const partial &result) {
    if constexpr (HasIdentity)
      return result;
    else
      return *result;
  }
};

template <typename T, typename Operation>
combiner<T, Operation, true> make_combiner(const Operation &operation, const T &identity) {
  return {operation, identity};
}

template <typename T, typename Operation> auto make_combiner(const Operation &operation) {
  if constexpr (has_known_identity_v<Operation, T>)
    return make_combiner<T>(operation, known_identity<Operation, T>::value);
  else
    return combiner<T, Operation, false>{operation, std::nullopt};
}

} // namespace sycl::detail
