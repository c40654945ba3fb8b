#include "../libhost/process.hpp"
#include "state.hpp"
#include "wait.hpp"

#include <sycl/queue.hpp>

#include <map>

namespace sycl {
namespace detail {
namespace {

std::map<unsigned, queue_state *> &live_queues() {
  [[clang::no_destroy]] static std::map<unsigned, queue_state *> queues;
  return queues;
}

std::string describe(std::exception_ptr error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception &thrown) {
    return thrown.what();
  } catch (...) {
    return "an exception that is not a std::exception";
  }
}

} // namespace

queue_state::queue_state(const context &owner, const device &target, const async_handler &on_error,
                         const property_list &properties)
    : owner(owner), target(target), source(target.get_backend()), on_error(on_error), properties(properties),
      id(runtime::queue_create(index_of(target), properties.has_property<property::queue::in_order>(),
                               properties.has_property<property::queue::enable_profiling>())) {
  live_queues()[id] = this;
  settle_at_exit();
}

// Host tasks run only inside a wait. Without this one they would run at exit, when what they refer to is gone.
queue_state::~queue_state() {
  wait_for(runtime::goal::queue_empty, id, runtime::patience::until_stuck);
  try {
    throw_asynchronous();
  } catch (...) {
    const std::string message =
        "an async_handler threw while its queue was being destroyed: " + describe(std::current_exception());
    __syclpad_process_crash("asynchronous-error", message.c_str());
  }
  live_queues().erase(id);
  runtime::queue_release(id);
}

queue_state *queue_state::find(unsigned id) {
  const auto found = live_queues().find(id);
  return found == live_queues().end() ? nullptr : found->second;
}

void queue_state::throw_asynchronous() {
  if (errors.empty())
    return;
  const async_handler &handler = on_error ? on_error : error_handler_of(owner);
  if (!handler) {
    const std::string message = "a command failed, and its queue has no async_handler: " + describe(errors[0]);
    __syclpad_process_crash("asynchronous-error", message.c_str());
  }
  handler(exception_list(std::exchange(errors, {})));
}

event_list::event_list(const std::vector<event> &events) noexcept : first(events.data()), count(events.size()) {}

} // namespace detail

using detail::queue_state;

queue::queue() : queue(property_list()) {}
queue::queue(const property_list &properties) : queue(device(), properties) {}
queue::queue(const async_handler &on_error, const property_list &properties) : queue(device(), on_error, properties) {}
queue::queue(detail::selector_ref selector, const property_list &properties) : queue(device(selector), properties) {}
queue::queue(detail::selector_ref selector, const async_handler &on_error, const property_list &properties)
    : queue(device(selector), on_error, properties) {}
queue::queue(const device &target, const property_list &properties) : queue(target, async_handler(), properties) {}
queue::queue(const device &target, const async_handler &on_error, const property_list &properties)
    : queue(target.get_platform().khr_get_default_context(), target, on_error, properties) {}
queue::queue(const context &owner, detail::selector_ref selector, const property_list &properties)
    : queue(owner, selector, async_handler(), properties) {}
queue::queue(const context &owner, detail::selector_ref selector, const async_handler &on_error,
             const property_list &properties)
    : queue(owner, detail::select_device(selector, owner.get_devices()), on_error, properties) {}
queue::queue(const context &owner, const device &target, const property_list &properties)
    : queue(owner, target, async_handler(), properties) {}

queue::queue(const context &owner, const device &target, const async_handler &on_error,
             const property_list &properties) {
  if (!detail::contains(owner.get_devices(), target))
    detail::throw_error(errc::invalid, "a queue's device must be one of its context's");
  state_ = detail::handle(new queue_state(owner, target, on_error, properties));
}

backend queue::get_backend() const noexcept { return state_.as<queue_state>().source; }
context queue::get_context() const { return state_.as<queue_state>().owner; }
device queue::get_device() const { return state_.as<queue_state>().target; }
property_list queue::properties() const { return state_.as<queue_state>().properties; }
bool queue::is_in_order() const { return has_property<property::queue::in_order>(); }

template <> context queue::get_info<info::queue::context>() const { return get_context(); }
template <> device queue::get_info<info::queue::device>() const { return get_device(); }

bool queue::khr_empty() const {
  detail::poll();
  return detail::runtime::queue_is_empty(state_.as<queue_state>().id);
}

void queue::wait(site where) {
  detail::wait_for(detail::runtime::goal::queue_empty, state_.as<queue_state>().id, detail::runtime::patience::forever,
                   where);
}

void queue::wait_and_throw(site where) {
  wait(where);
  state_.as<queue_state>().throw_asynchronous();
}

void queue::throw_asynchronous() {
  detail::poll();
  state_.as<queue_state>().throw_asynchronous();
}

handler &queue::await(handler &commands, events after) {
  std::for_each_n(after.first, after.count, [&](const event &dependency) { commands.depends_on(dependency); });
  return commands;
}

event queue::memcpy(void *destination, const void *source, std::uint64_t bytes, events after) {
  return submit([&](handler &commands) { await(commands, after).memcpy(destination, source, bytes); });
}

event queue::memset(void *destination, int value, std::uint64_t bytes, events after) {
  return submit([&](handler &commands) { await(commands, after).memset(destination, value, bytes); });
}

event queue::prefetch(const void *address, std::size_t bytes, events after) {
  return submit([&](handler &commands) { await(commands, after).prefetch(address, bytes); });
}

event queue::mem_advise(const void *address, std::size_t bytes, int advice, events after) {
  return submit([&](handler &commands) { await(commands, after).mem_advise(address, bytes, advice); });
}

event queue::ext_oneapi_submit_barrier() {
  return submit([](handler &commands) { commands.ext_oneapi_barrier(); });
}

event queue::ext_oneapi_submit_barrier(const std::vector<event> &after) {
  return submit([&](handler &commands) { commands.ext_oneapi_barrier(after); });
}

} // namespace sycl
