// The loop inside every wait and status query. Host tasks run in it, and the output of kernels is printed.
#pragma once

#include "imports.hpp"

#include <sycl/detail/handle.hpp>

namespace sycl::detail {

void wait_for(runtime::goal until, unsigned id, runtime::patience limit, call_site site = {}) noexcept;

// Waits for every command that can run, and leaves those that a host accessor holds back.
void settle() noexcept;

// Does what can be done without blocking.
void poll() noexcept;

// Makes the program settle when it ends, before the static objects that exist now are destroyed.
void settle_at_exit();

void schedule_host_task(unsigned command, unsigned queue, handle task);
void retain_until_complete(unsigned command, handle object);

} // namespace sycl::detail
