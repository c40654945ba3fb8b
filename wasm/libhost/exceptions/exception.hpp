// The state of the exception runtime, which the sysroot lacks. Programs have one thread, so none of it is locked.
#pragma once

#include <cstddef>
#include <typeinfo>

namespace syclpad::host {

// Lies just before the thrown object.
struct alignas(std::max_align_t) exception_header {
  const std::type_info *type;
  void *(*destructor)(void *);
  std::size_t references;

  static exception_header *of(void *object) { return static_cast<exception_header *>(object) - 1; }
  void *object() { return this + 1; }
};

// One throw of an exception, until its handler ends. It is what wasm's `throw` carries. Every rethrow is a new one, so
// an object can be in flight and in any number of handlers at once.
struct flight {
  exception_header *exception;
  // The object as the handler's type sees it.
  void *adjusted;
  // The next in the stack of uncaught flights, and later in that of caught ones.
  flight *outer;
};

// Innermost first.
extern flight *uncaught_flights;
extern flight *caught_flights;

// Whether a handler for `type` takes the exception. If so, sets `adjusted`.
bool catches(const std::type_info &type, flight &thrown);

// Falls back on a reserve, so that std::bad_alloc can be thrown when the heap is full.
void *allocate_for_exception(std::size_t bytes) noexcept;
void free_for_exception(void *block) noexcept;

} // namespace syclpad::host
