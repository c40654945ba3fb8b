// What the device's intrinsics mean in host code.
#include "process.hpp"

#include <sycl/detail/device_intrinsics.hpp>

namespace {

[[noreturn]] void only_in_kernels() {
  __syclpad_process_crash("device-only",
                          "host code used a work-item, a group or local memory, which only a kernel can");
}

} // namespace

extern "C" {

bool __syclpad_on_device() noexcept { return false; }

void __syclpad_kernel(const char *, std::size_t, int, bool) noexcept { only_in_kernels(); }
std::size_t __syclpad_global_id(int) noexcept { only_in_kernels(); }
std::size_t __syclpad_global_size(int) noexcept { only_in_kernels(); }
std::size_t __syclpad_local_id(int) noexcept { only_in_kernels(); }
std::size_t __syclpad_local_size(int) noexcept { only_in_kernels(); }
std::size_t __syclpad_group_id(int) noexcept { only_in_kernels(); }
std::size_t __syclpad_group_count(int) noexcept { only_in_kernels(); }
unsigned __syclpad_sub_group_size() noexcept { only_in_kernels(); }
bool __syclpad_takes_turns() noexcept { only_in_kernels(); }
void __syclpad_work_group_barrier() noexcept { only_in_kernels(); }
void __syclpad_sub_group_barrier() noexcept { only_in_kernels(); }
unsigned __syclpad_sub_group_shuffle(unsigned, unsigned) noexcept { only_in_kernels(); }
char *__syclpad_local_memory() noexcept { only_in_kernels(); }
char *__syclpad_group_scratch(std::size_t) noexcept { only_in_kernels(); }
unsigned *__syclpad_sub_group_scratch(std::size_t, std::size_t) noexcept { only_in_kernels(); }
void *__syclpad_local_variable(std::size_t, std::size_t) noexcept { only_in_kernels(); }
__syclpad_message_buffer *__syclpad_messages() noexcept { only_in_kernels(); }
void __syclpad_stop_item() noexcept { only_in_kernels(); }
}
