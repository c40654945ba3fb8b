// What kernels get from the compiler. Host code can name these too, and stops with a message if it calls one, except
// for __syclpad_on_device.
#pragma once

#include <cstddef>

extern "C" {

// Makes its caller, a `void(const Arguments *)`, a kernel entry. Every argument must be a constant. The host gets no
// code for an entry: there its address is that of the kernel's key, a C string.
void __syclpad_kernel(const char *name, std::size_t argument_bytes, int dimensions, bool has_work_groups) noexcept;

[[gnu::const]] bool __syclpad_on_device() noexcept;

// The axis must be a literal. Axis 0 varies fastest, so it is SYCL's last dimension. No id includes an offset.
// Kernels without work-groups may ask for the first two alone.
[[gnu::const]] std::size_t __syclpad_global_id(int axis) noexcept;
[[gnu::const]] std::size_t __syclpad_global_size(int axis) noexcept;
[[gnu::const]] std::size_t __syclpad_local_id(int axis) noexcept;
[[gnu::const]] std::size_t __syclpad_local_size(int axis) noexcept;
[[gnu::const]] std::size_t __syclpad_group_id(int axis) noexcept;
[[gnu::const]] std::size_t __syclpad_group_count(int axis) noexcept;

// A sub-group is this many work-items with consecutive local linear ids; a group's last one may be shorter.
[[gnu::const]] unsigned __syclpad_sub_group_size() noexcept;

// Whether one thread runs the work-items of a group in turn, so that sharing work out among them gains nothing. The
// back end makes it a constant.
[[gnu::const]] bool __syclpad_takes_turns() noexcept;

// Both also order all global and local memory accesses among the work-items that meet.
void __syclpad_work_group_barrier() noexcept;
void __syclpad_sub_group_barrier() noexcept;

// The value that `lane` of this sub-group passed. All its work-items must call. A lane that is not there gives any
// value, and does no harm.
unsigned __syclpad_sub_group_shuffle(unsigned value, unsigned lane) noexcept;

// Where the work-group's local accessors start.
[[gnu::const, gnu::assume_aligned(128)]] char *__syclpad_local_memory() noexcept;

// Local memory for group algorithms, aligned to 128, with room for this constant number of bytes for each work-item.
// Every call in a kernel gives the same address.
[[gnu::const]] char *__syclpad_group_scratch(std::size_t bytes_per_item) noexcept;

// The same for sub-group algorithms, apart from the above. It gives the room of the work-item with this local linear
// id, which that of the next ones follows. Each has as many bytes as the most that any call in the kernel asks for.
[[gnu::const]] unsigned *__syclpad_sub_group_scratch(std::size_t bytes_per_item, std::size_t item) noexcept;

// Local memory of this call's own. Both arguments are constants, and the alignment is at most 128.
void *__syclpad_local_variable(std::size_t bytes, std::size_t alignment) noexcept;

// The launch's buffer for printed text and failures, in global memory. The runtime sets this header; records follow it.
struct __syclpad_message_buffer {
  unsigned used;     // Bytes that work-items have asked for, which may be more than the capacity.
  unsigned capacity; // Bytes after the header.
};
[[gnu::const]] __syclpad_message_buffer *__syclpad_messages() noexcept;

// Ends this work-item, as a return from the kernel would.
[[noreturn]] void __syclpad_stop_item() noexcept;
}
