// Specialization constants. The values that were set reach a kernel as a table in device memory.
#pragma once

#include <sycl/detail/identity.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace sycl {

template <typename T> class specialization_id {
public:
  using value_type = T;

  template <typename... Arguments>
  explicit constexpr specialization_id(Arguments &&...arguments) : state_(std::forward<Arguments>(arguments)...) {}
  specialization_id(const specialization_id &) = delete;
  specialization_id &operator=(const specialization_id &) = delete;

private:
  friend detail::internals;
  // The default value.
  T state_;
};

namespace detail {

template <auto &Id> using specialization_value = typename std::remove_reference_t<decltype(Id)>::value_type;

template <auto &Id> struct specialization_tag {};

// FNV-1a. It is never 0, which ends a table.
constexpr std::uint32_t hash_name(const char *name) {
  std::uint32_t hash = 2166136261u;
  for (; *name; ++name)
    hash = (hash ^ static_cast<unsigned char>(*name)) * 16777619u;
  return hash == 0 ? 1 : hash;
}

// An id has different addresses on the host and on a device, so it is known by its name.
template <auto &Id>
inline constexpr std::uint32_t specialization_key =
    hash_name(__builtin_sycl_unique_stable_name(specialization_tag<Id>));

// A table is a run of entries: a key, a number of words, and that many words of value.
inline const std::uint32_t *find_specialization(const std::uint32_t *table, std::uint32_t key) {
  while (*table != 0 && *table != key)
    table += 2 + table[1];
  return table;
}

template <auto &Id> specialization_value<Id> read_specialization(const std::uint32_t *table) {
  specialization_value<Id> value = internals::state(Id);
  const std::uint32_t *entry = find_specialization(table, specialization_key<Id>);
  if (*entry != 0)
    __builtin_memcpy(static_cast<void *>(&value), entry + 2, sizeof value);
  return value;
}

// Tells kernel bundles, before main, which constants the program's kernels read.
bool note_specialization_use(std::uint32_t key);
template <std::uint32_t Key> inline const bool specialization_is_used = note_specialization_use(Key);

} // namespace detail

class kernel_handler {
public:
  template <auto &Id> detail::specialization_value<Id> get_specialization_constant() const {
    static_cast<void>(&detail::specialization_is_used<detail::specialization_key<Id>>);
    return detail::read_specialization<Id>(table_);
  }

private:
  friend detail::factory;
  explicit kernel_handler(const std::uint32_t *table) noexcept : table_(table) {}

  const std::uint32_t *table_;
};

} // namespace sycl
