// The properties of queues, buffers, accessors and reductions.
#pragma once

#include <sycl/context.hpp>
#include <sycl/property_list.hpp>

#include <mutex>

namespace sycl {
namespace detail {
template <property_key Key> using queue_property = property_base<Key, property_owner::queue>;
template <property_key Key> using buffer_property = property_base<Key, property_owner::buffer>;
template <property_key Key> using accessor_property = property_base<Key, property_owner::accessor>;
template <property_key Key> using reduction_property = property_base<Key, property_owner::reduction>;
} // namespace detail

namespace property {

struct no_init : detail::accessor_property<detail::property_key::no_init> {};
using noinit = no_init;

namespace queue {
struct in_order : detail::queue_property<detail::property_key::in_order> {};
struct enable_profiling : detail::queue_property<detail::property_key::enable_profiling> {};
} // namespace queue

namespace reduction {
struct initialize_to_identity : detail::reduction_property<detail::property_key::initialize_to_identity> {};
} // namespace reduction

namespace buffer {

struct use_host_ptr : detail::buffer_property<detail::property_key::use_host_ptr> {};

class use_mutex : public detail::buffer_property<detail::property_key::use_mutex> {
public:
  use_mutex(std::mutex &mutex) : state_(reinterpret_cast<std::uintptr_t>(&mutex)) {}
  std::mutex *get_mutex_ptr() const { return reinterpret_cast<std::mutex *>(state_); }

private:
  friend detail::factory;
  friend detail::internals;
  explicit use_mutex(std::uintptr_t state) : state_(state) {}
  std::uintptr_t state_;
};

class context_bound : public detail::buffer_property<detail::property_key::context_bound> {
public:
  context_bound(context bound) : state_(detail::internals::identity(bound)) {}
  context get_context() const { return detail::factory::make<context>(detail::table_index{state_}); }

private:
  friend detail::factory;
  friend detail::internals;
  explicit context_bound(std::uintptr_t state) : state_(state) {}
  std::uintptr_t state_;
};

} // namespace buffer
} // namespace property

inline constexpr property::no_init no_init{};
inline constexpr property::no_init noinit{};

} // namespace sycl
