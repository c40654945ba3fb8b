// The functions of the Itanium C++ ABI that compiled code and libc++ call to throw, catch and keep exceptions.
#include "../process.hpp"
#include "exception.hpp"

#include <cxxabi.h>
#include <exception>
#include <new>

// The tag that marks a wasm exception as one of C++'s.
asm(".globl __cpp_exception\n"
    ".tagtype __cpp_exception i32\n"
    "__cpp_exception:\n");

namespace syclpad::host {

flight *uncaught_flights;
flight *caught_flights;

namespace {

[[noreturn]] void launch(exception_header *exception) {
  ++exception->references;
  uncaught_flights = new (allocate_for_exception(sizeof(flight))) flight{exception, nullptr, uncaught_flights};
  __builtin_wasm_throw(0, uncaught_flights);
  __builtin_unreachable();
}

} // namespace
} // namespace syclpad::host

using namespace syclpad::host;

namespace __cxxabiv1 {
extern "C" {

void *__cxa_allocate_exception(std::size_t bytes) noexcept {
  return (new (allocate_for_exception(sizeof(exception_header) + bytes)) exception_header{})->object();
}

void __cxa_free_exception(void *object) noexcept { free_for_exception(exception_header::of(object)); }

__cxa_exception *__cxa_init_primary_exception(void *object, std::type_info *type,
                                              void *(*destructor)(void *)) noexcept {
  exception_header *exception = exception_header::of(object);
  exception->type = type;
  exception->destructor = destructor;
  __syclpad_process_note_throw(exception);
  return reinterpret_cast<__cxa_exception *>(exception);
}

void __cxa_throw(void *object, std::type_info *type, void *(*destructor)(void *)) {
  __cxa_init_primary_exception(object, type, destructor);
  launch(exception_header::of(object));
}

void __cxa_rethrow() {
  if (!caught_flights)
    std::terminate();
  launch(caught_flights->exception);
}

void __cxa_rethrow_primary_exception(void *object) {
  if (object)
    launch(exception_header::of(object));
}

void *__cxa_get_exception_ptr(void *thrown) noexcept { return static_cast<flight *>(thrown)->adjusted; }

void *__cxa_begin_catch(void *thrown) noexcept {
  auto *caught = static_cast<flight *>(thrown);
  uncaught_flights = caught->outer;
  caught->outer = caught_flights;
  caught_flights = caught;
  return caught->adjusted;
}

void __cxa_end_catch() {
  flight *ended = caught_flights;
  void *object = ended->exception->object();
  caught_flights = ended->outer;
  free_for_exception(ended);
  __cxa_decrement_exception_refcount(object);
}

void __cxa_increment_exception_refcount(void *object) noexcept {
  if (object)
    ++exception_header::of(object)->references;
}

void __cxa_decrement_exception_refcount(void *object) noexcept {
  if (!object)
    return;
  exception_header *exception = exception_header::of(object);
  if (--exception->references > 0)
    return;
  if (exception->destructor)
    exception->destructor(object);
  free_for_exception(exception);
}

void *__cxa_current_primary_exception() noexcept {
  void *object = caught_flights ? caught_flights->exception->object() : nullptr;
  __cxa_increment_exception_refcount(object);
  return object;
}

std::type_info *__cxa_current_exception_type() {
  return caught_flights ? const_cast<std::type_info *>(caught_flights->exception->type) : nullptr;
}

unsigned __cxa_uncaught_exceptions() noexcept {
  unsigned count = 0;
  for (const flight *thrown = uncaught_flights; thrown; thrown = thrown->outer)
    ++count;
  return count;
}

bool __cxa_uncaught_exception() noexcept { return uncaught_flights != nullptr; }

} // extern "C"
} // namespace __cxxabiv1
