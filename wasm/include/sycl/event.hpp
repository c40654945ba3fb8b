#pragma once

#include <sycl/backend.hpp>
#include <sycl/detail/call_site.hpp>
#include <sycl/detail/identity.hpp>
#include <sycl/info/descriptors.hpp>

namespace sycl {

// It names a command by number. The runtime forgets a command once it is complete, so an event owns nothing.
class event : public detail::identified<event> {
public:
  event() noexcept = default;

  backend get_backend() const noexcept;
  bool is_host() const { return false; }

  // The commands that this one still waits for, as the specification allows.
  std::vector<event> get_wait_list() const;

  void wait(detail::call_site site = detail::call_site::here()) const;
  void wait_and_throw(detail::call_site site = detail::call_site::here()) const;
  static void wait(const std::vector<event> &events, detail::call_site site = detail::call_site::here());
  static void wait_and_throw(const std::vector<event> &events, detail::call_site site = detail::call_site::here());

  template <typename Descriptor> detail::answer_t<Descriptor, event> get_info() const;
  template <typename Descriptor> auto get_backend_info() const { return get_info<Descriptor>(); }
  template <typename Descriptor> detail::answer_t<Descriptor, detail::event_profiling> get_profiling_info() const;

private:
  friend detail::factory;
  friend detail::internals;
  event(unsigned command, unsigned queue, backend source) noexcept
      : command_(command), queue_(queue), backend_(source) {}
  std::size_t identity() const noexcept { return command_; }

  unsigned command_ = 0;
  unsigned queue_ = 0;
  backend backend_ = backend::all;
};

} // namespace sycl

template <> struct std::hash<sycl::event> : sycl::detail::identity_hash {};
