#include "wait.hpp"
#include "../libhost/host_tasks.hpp"
#include "../libhost/process.hpp"
#include "state.hpp"

#include <sycl/handler.hpp>

#include <cstdlib>
#include <map>
#include <utility>

namespace sycl::detail {
namespace {

struct scheduled_task {
  unsigned queue;
  handle task;
};

// By command. Static buffers and queues use these while they are constructed and destroyed.
std::map<unsigned, scheduled_task> &host_tasks() {
  [[clang::no_destroy]] static std::map<unsigned, scheduled_task> tasks;
  return tasks;
}

std::map<unsigned, handle> &retained() {
  [[clang::no_destroy]] static std::map<unsigned, handle> objects;
  return objects;
}

unsigned tasks_begun = 0, tasks_ended = 0;
bool has_paused_since_last_task = false;

// A task that sleeps or waits may hold a lock, so no other is started inside it.
bool may_start_task() { return !host_tasks().empty() && tasks_begun == tasks_ended; }

void record_error(unsigned queue, std::exception_ptr error) {
  if (queue_state *state = queue_state::find(queue))
    state->errors.push_back(error);
  else
    __syclpad_process_crash("asynchronous-error", "a command failed after its queue had been destroyed");
}

// The task is destroyed after its command is complete: it may own a buffer, whose destructor waits for that.
void run_host_task(unsigned command) {
  const scheduled_task scheduled = std::move(host_tasks().extract(command).mapped());
  ++tasks_begun;
  try {
    scheduled.task.as<host_task_base>().run();
  } catch (...) {
    record_error(scheduled.queue, std::current_exception());
  }
  ++tasks_ended;
  runtime::host_work_end(command);
}

// Each leaves the map before it is destroyed, since its destructor may wait, and so come back here.
void release_retained() {
  const auto complete = static_cast<unsigned>(info::event_command_status::complete);
  while (!retained().empty() && runtime::command_status(retained().begin()->first) == complete)
    static_cast<void>(retained().extract(retained().begin()));
}

} // namespace

void wait_for(runtime::goal until, unsigned id, runtime::patience limit, call_site site) noexcept {
  for (;;) {
    unsigned job[2];
    switch (runtime::wait_step(until, id, limit, &site, job)) {
    case runtime::next::finish:
      release_retained();
      return;
    case runtime::next::block:
      __syclpad_process_idle(true);
      break;
    case runtime::next::run_host_task:
      run_host_task(job[0]);
      break;
    case runtime::next::print_messages:
      deliver_kernel_messages(runtime::reply().data());
      break;
    case runtime::next::record_error:
      record_error(job[0], std::make_exception_ptr(exception(static_cast<errc>(job[1]), runtime::reply())));
      break;
    }
  }
}

void settle() noexcept { wait_for(runtime::goal::everything, 0, runtime::patience::until_stuck); }

void poll() noexcept {
  __syclpad_process_idle(false);
  wait_for(runtime::goal::everything, 0, runtime::patience::none);
}

void settle_at_exit() { [[maybe_unused]] static const int once = std::atexit(settle); }

void schedule_host_task(unsigned command, unsigned queue, handle task) {
  host_tasks().emplace(command, scheduled_task{queue, std::move(task)});
  has_paused_since_last_task = false;
}

void retain_until_complete(unsigned command, handle object) { retained().emplace(command, std::move(object)); }

extern "C" bool __syclpad_await_host_tasks() noexcept {
  const unsigned before = tasks_ended;
  if (may_start_task())
    settle();
  return tasks_ended != before;
}

// After one pause, a program may release a task that waits for it, and could never end if it ran now. A second pause is
// most likely a loop that waits for the task.
extern "C" void __syclpad_note_pause() noexcept {
  if (may_start_task() && std::exchange(has_paused_since_last_task, true))
    poll();
}

} // namespace sycl::detail
