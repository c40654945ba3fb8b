#include "state.hpp"
#include "wait.hpp"

#include <sycl/event.hpp>

#include <cstring>

namespace sycl {
namespace {

namespace runtime = detail::runtime;

std::uint64_t profiling_time(unsigned command, unsigned which) {
  // A batch is timed when it ends, so even a start time waits for that.
  if (which > 0 && runtime::command_time(command, 0) >= 0)
    detail::wait_for(runtime::goal::command_complete, command, runtime::patience::forever);
  const double nanoseconds = runtime::command_time(command, which);
  if (nanoseconds < 0)
    detail::throw_error(errc::invalid, "profiling needs a queue that was made with property::queue::enable_profiling");
  return static_cast<std::uint64_t>(nanoseconds);
}

} // namespace

backend event::get_backend() const noexcept { return command_ == 0 ? device().get_backend() : backend_; }

std::vector<event> event::get_wait_list() const {
  struct blocker {
    unsigned command, queue, device;
  };
  runtime::command_blockers(command_);
  const std::string bytes = runtime::reply();
  std::vector<event> events;
  for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(blocker)) {
    blocker found;
    std::memcpy(&found, bytes.data() + offset, sizeof found);
    events.push_back(event(found.command, found.queue, detail::from_index<device>(found.device).get_backend()));
  }
  return events;
}

void event::wait(detail::call_site site) const {
  detail::wait_for(runtime::goal::command_complete, command_, runtime::patience::forever, site);
}

void event::wait_and_throw(detail::call_site site) const {
  wait(site);
  if (detail::queue_state *queue = detail::queue_state::find(queue_))
    queue->throw_asynchronous();
}

void event::wait(const std::vector<event> &events, detail::call_site site) {
  for (const event &each : events)
    each.wait(site);
}

void event::wait_and_throw(const std::vector<event> &events, detail::call_site site) {
  wait(events, site);
  for (const event &each : events)
    each.wait_and_throw(site);
}

template <> info::event_command_status event::get_info<info::event::command_execution_status>() const {
  detail::poll();
  return static_cast<info::event_command_status>(runtime::command_status(command_));
}

template <> std::uint64_t event::get_profiling_info<info::event_profiling::command_submit>() const {
  return profiling_time(command_, 0);
}
template <> std::uint64_t event::get_profiling_info<info::event_profiling::command_start>() const {
  return profiling_time(command_, 1);
}
template <> std::uint64_t event::get_profiling_info<info::event_profiling::command_end>() const {
  return profiling_time(command_, 2);
}

} // namespace sycl
