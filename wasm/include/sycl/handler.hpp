// What a command group function uses to describe its command.
#pragma once

#include <sycl/accessor.hpp>
#include <sycl/detail/command_group.hpp>
#include <sycl/detail/launch.hpp>
#include <sycl/event.hpp>
#include <sycl/kernel.hpp>

#include <memory>

namespace sycl {
namespace detail {

struct host_task_base : shared_object {
  virtual void run() = 0;
};

template <typename Callable> struct host_task final : host_task_base {
  template <typename Given> explicit host_task(Given &&callable) : callable(std::forward<Given>(callable)) {}
  void run() override { callable(); }
  Callable callable;
};

// Throws if so many elements have more bytes than size_t can count.
std::size_t checked_bytes(std::uint64_t count, std::size_t element_bytes);

} // namespace detail

class handler : public detail::command_group {
  using unnamed = detail::unnamed_kernel;
  template <typename T, int Dimensions, access_mode Mode, target Target, access::placeholder IsPlaceholder>
  using acc = const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &;

public:
  void depends_on(event dependency);
  void depends_on(const std::vector<event> &dependencies);

  template <typename T, int D, access_mode M, target G, access::placeholder P> void require(acc<T, D, M, G, P> access) {
    if constexpr (G != target::local)
      add_access(detail::internals::state(access));
  }

  template <typename Name = unnamed, typename Kernel> void single_task(const Kernel &kernel) {
    detail::launch_single_task<Name>(begin_action(), kernel);
  }

  // One for each number of dimensions, so that a number or a braced list can be the range. `rest` is an optional
  // offset or any reductions, and then the kernel.
  template <typename Name = unnamed, typename... Rest> void parallel_for(range<1> size, const Rest &...rest) {
    launch<Name>(size, rest...);
  }
  template <typename Name = unnamed, typename... Rest> void parallel_for(range<2> size, const Rest &...rest) {
    launch<Name>(size, rest...);
  }
  template <typename Name = unnamed, typename... Rest> void parallel_for(range<3> size, const Rest &...rest) {
    launch<Name>(size, rest...);
  }

  template <typename Name = unnamed, int Dimensions, typename... Rest>
  void parallel_for(nd_range<Dimensions> space, const Rest &...rest) {
    using detail::launch_nd_range; // Unqualified, to find the overloads for reductions too.
    launch_nd_range<Name>(begin_action(), space, rest...);
  }

  // SYCL 1.2.1 passes a kernel that was built beforehand, along with its function.
  template <typename Name = unnamed, typename Kernel> void single_task(const kernel &, const Kernel &function) {
    single_task<Name>(function);
  }
  template <typename Name = unnamed, typename Space, typename... Rest>
  void parallel_for(const kernel &, const Space &space, const Rest &...rest) {
    parallel_for<Name>(space, rest...);
  }

  template <typename Name = unnamed, int Dimensions, typename Kernel>
  void parallel_for_work_group(range<Dimensions> groups, const Kernel &kernel) {
    detail::launch_work_groups<Name>(begin_action(), groups, kernel);
  }
  template <typename Name = unnamed, int Dimensions, typename Kernel>
  void parallel_for_work_group(range<Dimensions> groups, range<Dimensions> group_size, const Kernel &kernel) {
    detail::launch_work_groups<Name>(begin_action(), groups, group_size, kernel);
  }

  template <typename Callable> void host_task(Callable &&callable) {
    if constexpr (std::is_invocable_v<std::decay_t<Callable> &>)
      set_host_task(detail::handle(new detail::host_task<std::decay_t<Callable>>(std::forward<Callable>(callable))));
    else
      static_assert(detail::never<Callable>,
                    "a host task takes no parameters: syclpad has no backend interoperability");
  }

  template <typename... Arguments> void set_args(Arguments &&...) {
    static_assert(detail::never<Arguments...>, "set_arg is for a backend's own kernels, and syclpad has no backend "
                                               "interoperability: capture the arguments in a lambda");
  }
  template <typename Argument> void set_arg(int, Argument &&argument) { set_args(argument); }

  void memcpy(void *destination, const void *source, std::uint64_t bytes);
  void memset(void *destination, int value, std::uint64_t bytes);
  void prefetch(const void *address, std::size_t bytes);
  void mem_advise(const void *address, std::size_t bytes, int advice);

  template <typename T> void copy(const T *source, T *destination, std::uint64_t count) {
    memcpy(destination, source, detail::checked_bytes(count, sizeof(T)));
  }
  template <typename T> void fill(void *destination, const T &pattern, std::uint64_t count) {
    fill_memory(destination, count, &pattern, sizeof(T));
  }

  template <typename T, int D, access_mode M, target G, access::placeholder P>
  void copy(acc<T, D, M, G, P> source, void *destination) {
    static_assert(M != access_mode::write && M != access_mode::discard_write, "a copy's source must be readable");
    copy_out(detail::internals::state(source), sizeof(T), destination);
  }
  template <typename T, int D, access_mode M, target G, access::placeholder P>
  void copy(const void *source, acc<T, D, M, G, P> destination) {
    static_assert(M != access_mode::read, "a copy's destination must be writable");
    copy_in(source, detail::internals::state(destination), sizeof(T));
  }
  template <typename T, int D, access_mode M, target G, access::placeholder P, typename U>
  void copy(acc<T, D, M, G, P> source, std::shared_ptr<U> destination) {
    copy(source, destination.get());
    retain(detail::keep_alive(std::move(destination)));
  }
  template <typename U, typename T, int D, access_mode M, target G, access::placeholder P>
  void copy(std::shared_ptr<U> source, acc<T, D, M, G, P> destination) {
    copy(source.get(), destination);
    retain(detail::keep_alive(std::move(source)));
  }
  template <typename T, int D, access_mode M, target G, access::placeholder P, typename T2, int D2, access_mode M2,
            target G2, access::placeholder P2>
  void copy(acc<T, D, M, G, P> source, acc<T2, D2, M2, G2, P2> destination) {
    static_assert(M2 != access_mode::read, "a copy's destination must be writable");
    copy_between(detail::internals::state(source), sizeof(T), detail::internals::state(destination), sizeof(T2));
  }

  template <typename T, int D, access_mode M, target G, access::placeholder P>
  void fill(acc<T, D, M, G, P> destination, const std::remove_const_t<T> &value) {
    static_assert(M != access_mode::read, "fill needs a writable accessor");
    fill_access(detail::internals::state(destination), &value, sizeof(T));
  }
  template <typename T, int D, access_mode M, target G, access::placeholder P>
  void update_host(acc<T, D, M, G, P> access) {
    update_host_memory(detail::internals::state(access));
  }

  void ext_oneapi_barrier();
  void ext_oneapi_barrier(const std::vector<event> &dependencies);

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable> &bundle);

  template <auto &Id> void set_specialization_constant(detail::specialization_value<Id> value) {
    specialize(detail::specialization_key<Id>, &value, sizeof value);
  }
  template <auto &Id> detail::specialization_value<Id> get_specialization_constant() const {
    return detail::read_specialization<Id>(specializations());
  }

private:
  friend queue;
  friend detail::buffer_access;

  // The runtime reads the user's line from the call stack, and a call that the optimiser has merged has no line.
  [[clang::nomerge]] explicit handler(const queue &target);
  event submit();

  // Throws if the command group already has its one action.
  command_group &begin_action();

  template <typename Name, int Dimensions, typename... Rest>
  void launch(const range<Dimensions> &size, const Rest &...rest) {
    using detail::launch_range;
    launch_range<Name>(begin_action(), size, detail::no_offset(), rest...);
  }
  template <typename Name, int Dimensions, typename Kernel>
  void launch(const range<Dimensions> &size, const id<Dimensions> &offset, const Kernel &kernel) {
    detail::launch_range<Name>(begin_action(), size, offset, kernel);
  }

  void add_access(const detail::buffer_access &access);
  void set_host_task(detail::handle task);
  void retain(detail::handle until_complete);
  void fill_memory(void *destination, std::uint64_t count, const void *pattern, std::size_t pattern_bytes);
  void fill_access(const detail::buffer_access &destination, const void *pattern, std::size_t pattern_bytes);
  void copy_in(const void *source, const detail::buffer_access &destination, std::size_t element_bytes);
  void copy_out(const detail::buffer_access &source, std::size_t element_bytes, void *destination);
  void copy_between(const detail::buffer_access &source, std::size_t source_element_bytes,
                    const detail::buffer_access &destination, std::size_t destination_element_bytes);
  void update_host_memory(const detail::buffer_access &access);
  void specialize(std::uint32_t key, const void *value, std::size_t bytes);
  const std::uint32_t *specializations() const;
};

} // namespace sycl
