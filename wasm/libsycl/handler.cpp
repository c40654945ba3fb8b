// A command group from its start to its submission. Copies and fills are in transfers.cpp.
#include "check_notes.hpp"
#include "state.hpp"
#include "wait.hpp"

#include <sycl/kernel_bundle.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/queue.hpp>

#include <cstring>

// The compiler sets it before each of the user's calls that submit a command: see engine/compile/submission-sites.ts.
const void *__syclpad_submission_site;

namespace sycl {
namespace detail {
namespace {

// Room for the specialization constants that are set after the kernel has been named.
constexpr std::size_t spare_table_bytes = 4096;

bool contains_word(const void *block, std::size_t bytes, unsigned word) {
  for (std::size_t offset = 0; offset + sizeof word <= bytes; offset += sizeof word)
    if (std::memcmp(static_cast<const char *>(block) + offset, &word, sizeof word) == 0)
      return true;
  return false;
}

void *allocate(const command_state &command, std::size_t bytes, bool filled_by_host) {
  void *address;
  runtime::check(runtime::command_temporary(command.id, bytes, filled_by_host, &address));
  return address;
}

void refuse_if_bundled(const command_state &command) {
  if (command.uses_bundle)
    throw_error(errc::invalid, "a command group that uses a kernel bundle takes its specialization constants from it");
}

} // namespace

command_state::command_state(const handle &queue)
    : queue(queue),
      id(runtime::command_begin(queue.as<queue_state>().id, std::exchange(__syclpad_submission_site, nullptr))) {}

command_group::~command_group() {
  if (!state_->is_submitted)
    runtime::command_discard(state_->id);
  delete state_;
}

void command_group::add_launch(const void *kernel, const void *arguments, std::size_t bytes,
                               const launch_shape &shape) {
  if (!shape.has_work_groups && state_->local_bytes > 0 && contains_word(arguments, bytes, state_->local_mark()))
    throw_error(errc::kernel_argument, "a local accessor needs work-groups: launch the kernel over a sycl::nd_range");
  const std::size_t local_bytes = shape.has_work_groups ? state_->local_bytes : 0;
  runtime::check(
      runtime::command_launch(state_->id, kernel, arguments, bytes, &shape, local_bytes, state_->message_bytes));
}

void command_group::state_shape(const launch_shape &shape) { runtime::command_state_shape(state_->id, &shape); }

void *command_group::allocate_temporary(std::size_t bytes) { return allocate(*state_, bytes, false); }

std::size_t command_group::allocate_local(std::size_t bytes, std::size_t alignment) {
  const std::size_t step = std::max(alignment, local_access::least_alignment);
  const std::size_t offset = (state_->local_bytes + step - 1) / step * step;
  state_->local_bytes = checked_size(static_cast<double>(offset) + bytes);
  return offset;
}

void command_group::reserve_messages(std::size_t bytes) { state_->message_bytes += bytes; }

kernel_handler command_group::make_kernel_handler() {
  if (!state_->device_table) {
    state_->device_table_bytes = state_->specializations.byte_size() + spare_table_bytes;
    state_->device_table = allocate(*state_, state_->device_table_bytes, true);
  }
  return factory::make<kernel_handler>(static_cast<const std::uint32_t *>(state_->device_table));
}

std::size_t command_group::compute_units() const {
  return device_number(state_->queue.as<queue_state>().target, "compute_units");
}

bool command_group::targets_cpu() const {
  return device_number(state_->queue.as<queue_state>().target, "shares_host_memory");
}

local_access::local_access(handler &commands, const triple &size, std::size_t element_bytes, std::size_t alignment)
    : mark(internals::state<command_group>(commands)->local_mark()), size(size), extent(size) {
  const std::size_t bytes = checked_size(1.0 * size[0] * size[1] * size[2] * element_bytes);
  offset = commands.allocate_local(bytes, alignment);
  if (__syclpad_check_note_local_accessor)
    __syclpad_check_note_local_accessor(internals::state<command_group>(commands)->id, offset, bytes, element_bytes);
}

} // namespace detail

namespace runtime = detail::runtime;

handler::handler(const queue &target) : command_group(new detail::command_state(detail::internals::state(target))) {}

event handler::submit() {
  detail::command_state &command = *state_;
  const auto &queue = command.queue.as<detail::queue_state>();
  if (command.device_table) {
    if (command.specializations.byte_size() > command.device_table_bytes)
      detail::throw_error(errc::memory_allocation, "set specialization constants this large before naming the kernel");
    std::memcpy(command.device_table, command.specializations.data(), command.specializations.byte_size());
  }
  runtime::check(runtime::command_submit(command.id));
  command.is_submitted = true;
  if (command.host_task.get())
    detail::schedule_host_task(command.id, queue.id, std::move(command.host_task));
  if (command.retained.get())
    detail::retain_until_complete(command.id, std::move(command.retained));
  return detail::factory::make<event>(command.id, queue.id, queue.source);
}

detail::command_group &handler::begin_action() {
  if (std::exchange(state_->has_action, true))
    detail::throw_error(errc::runtime,
                        "a command group can hold one kernel, copy or host task: submit each in its own");
  return *this;
}

void handler::depends_on(event dependency) { runtime::command_depend(state_->id, detail::index_of(dependency)); }

void handler::depends_on(const std::vector<event> &dependencies) {
  for (const event &dependency : dependencies)
    depends_on(dependency);
}

void handler::add_access(const detail::buffer_access &access) {
  if (access.buffer != 0)
    runtime::check(runtime::command_access(state_->id, access.buffer, access.writes));
}

void handler::set_host_task(detail::handle task) {
  begin_action();
  runtime::command_host_task(state_->id);
  state_->host_task = std::move(task);
}

void handler::retain(detail::handle until_complete) { state_->retained = std::move(until_complete); }

void handler::ext_oneapi_barrier() {
  begin_action();
  runtime::command_barrier(state_->id, true);
}

void handler::ext_oneapi_barrier(const std::vector<event> &dependencies) {
  begin_action();
  depends_on(dependencies);
  runtime::command_barrier(state_->id, false);
}

void handler::use_kernel_bundle(const kernel_bundle<bundle_state::executable> &bundle) {
  const auto &contents = detail::internals::state(bundle).as<detail::bundle_contents>();
  if (contents.owner != state_->queue.as<detail::queue_state>().owner)
    detail::throw_error(errc::invalid, "the kernel bundle belongs to another context than the queue");
  if (!state_->uses_bundle && !state_->specializations.empty())
    detail::throw_error(errc::invalid, "a command group that sets specialization constants cannot use a kernel bundle");
  state_->uses_bundle = true;
  state_->specializations = contents.specializations;
}

void handler::specialize(std::uint32_t key, const void *value, std::size_t bytes) {
  detail::refuse_if_bundled(*state_);
  state_->specializations.set(key, value, bytes);
}

const std::uint32_t *handler::specializations() const {
  detail::refuse_if_bundled(*state_);
  return state_->specializations.data();
}

} // namespace sycl
