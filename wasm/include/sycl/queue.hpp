#pragma once

#include <sycl/handler.hpp>
#include <sycl/properties.hpp>

#include <initializer_list>

namespace sycl {
namespace detail {

// The events that a shortcut waits for, in any of their forms, for the length of the call.
struct event_list {
  event_list() noexcept = default;
  event_list(const event &one) noexcept : first(&one), count(1) {}
  event_list(const std::initializer_list<event> &events) noexcept : first(events.begin()), count(events.size()) {}
  event_list(const std::vector<event> &events) noexcept;

  const event *first = nullptr;
  std::size_t count = 0;
};

} // namespace detail

class queue : public detail::identified<queue>, public detail::with_properties<queue> {
  using unnamed = detail::unnamed_kernel;
  using events = const detail::event_list &;
  using site = detail::call_site;

public:
  static constexpr detail::property_owner property_owner = detail::property_owner::queue;

  queue();
  explicit queue(const property_list &properties);
  explicit queue(const async_handler &on_error, const property_list &properties = {});
  explicit queue(detail::selector_ref selector, const property_list &properties = {});
  explicit queue(detail::selector_ref selector, const async_handler &on_error, const property_list &properties = {});
  explicit queue(const device &target, const property_list &properties = {});
  explicit queue(const device &target, const async_handler &on_error, const property_list &properties = {});
  queue(const context &owner, detail::selector_ref selector, const property_list &properties = {});
  queue(const context &owner, detail::selector_ref selector, const async_handler &on_error,
        const property_list &properties = {});
  queue(const context &owner, const device &target, const property_list &properties = {});
  queue(const context &owner, const device &target, const async_handler &on_error,
        const property_list &properties = {});

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  bool is_in_order() const;
  bool is_host() const { return get_device().is_host(); }
  bool khr_empty() const;
  bool ext_oneapi_empty() const { return khr_empty(); }
  void ext_oneapi_prod() {}

  template <typename Descriptor> detail::answer_t<Descriptor, queue> get_info() const;
  template <typename Descriptor> auto get_backend_info() const { return get_info<Descriptor>(); }

  void wait(site where = site::here());
  void wait_and_throw(site where = site::here());
  void throw_asynchronous();

  template <typename CommandGroup> event submit(CommandGroup &&describe) {
    handler commands(*this);
    if constexpr (detail::is_callable<CommandGroup &(handler &)>)
      describe(commands);
    else
      static_assert(detail::never<CommandGroup>, "submit takes a function of a handler: [&](sycl::handler &h) { ... }");
    return commands.submit();
  }
  template <typename CommandGroup> event submit(CommandGroup &&describe, queue secondary) {
    try {
      return submit(describe);
    } catch (const exception &) {
      return secondary.submit(describe);
    }
  }

  template <typename Name = unnamed, typename Kernel> event single_task(const Kernel &kernel) {
    return single_task<Name>(detail::event_list(), kernel);
  }
  template <typename Name = unnamed, typename Kernel> event single_task(events after, const Kernel &kernel) {
    handler commands(*this);
    await(commands, after).template single_task<Name>(kernel);
    return commands.submit();
  }

  // The second of each pair takes a braced list of events. An event or a vector of them comes with `rest`.
#define SYCLPAD_PARALLEL_FOR(Space, ...)                                                                               \
  template <typename Name = unnamed, __VA_ARGS__> event parallel_for(Space space, const Rest &...rest) {               \
    return launch<Name>(space, rest...);                                                                               \
  }                                                                                                                    \
  template <typename Name = unnamed, __VA_ARGS__>                                                                      \
  event parallel_for(Space space, const std::vector<event> &after, const Rest &...rest) {                              \
    return launch_after<Name>(after, space, rest...);                                                                  \
  }
  SYCLPAD_PARALLEL_FOR(range<1>, typename... Rest)
  SYCLPAD_PARALLEL_FOR(range<2>, typename... Rest)
  SYCLPAD_PARALLEL_FOR(range<3>, typename... Rest)
  // Deduced, so that a braced pair of numbers is a range<2>.
  SYCLPAD_PARALLEL_FOR(nd_range<Dimensions>, int Dimensions, typename... Rest)
#undef SYCLPAD_PARALLEL_FOR

  [[clang::nomerge]] event memcpy(void *destination, const void *source, std::uint64_t bytes, events after = {});
  [[clang::nomerge]] event memset(void *destination, int value, std::uint64_t bytes, events after = {});
  [[clang::nomerge]] event prefetch(const void *address, std::size_t bytes, events after = {});
  [[clang::nomerge]] event mem_advise(const void *address, std::size_t bytes, int advice, events after = {});

  template <typename T> event copy(const T *source, T *destination, std::uint64_t count, events after = {}) {
    return memcpy(destination, source, detail::checked_bytes(count, sizeof(T)), after);
  }
  template <typename T> event fill(void *destination, const T &pattern, std::uint64_t count, events after = {}) {
    handler commands(*this);
    await(commands, after).fill(destination, pattern, count);
    return commands.submit();
  }

  // These take placeholder accessors, which a handler's copies and fills require by themselves.
  template <typename Source, typename Destination> event copy(const Source &source, const Destination &destination) {
    return submit([&](handler &commands) { commands.copy(source, destination); });
  }
  template <typename Accessor, typename T> event fill(const Accessor &destination, const T &value) {
    return submit([&](handler &commands) { commands.fill(destination, value); });
  }
  template <typename Accessor> event update_host(const Accessor &access) {
    return submit([&](handler &commands) { commands.update_host(access); });
  }

  [[clang::nomerge]] event ext_oneapi_submit_barrier();
  [[clang::nomerge]] event ext_oneapi_submit_barrier(const std::vector<event> &after);

private:
  friend detail::internals;
  std::size_t identity() const noexcept { return reinterpret_cast<std::size_t>(state_.get()); }
  property_list properties() const;

  static handler &await(handler &commands, events after);

  template <typename Name, typename Space, typename... Rest> event launch(const Space &space, const Rest &...rest) {
    handler commands(*this);
    commands.parallel_for<Name>(space, rest...);
    return commands.submit();
  }
  template <typename Name, typename Space, typename... Rest>
  event launch(const Space &space, const event &after, const Rest &...rest) {
    return launch_after<Name>(after, space, rest...);
  }
  template <typename Name, typename... Arguments> event launch_after(events after, const Arguments &...arguments) {
    handler commands(*this);
    await(commands, after).template parallel_for<Name>(arguments...);
    return commands.submit();
  }

  detail::handle state_;
};

} // namespace sycl

template <> struct std::hash<sycl::queue> : sycl::detail::identity_hash {};
