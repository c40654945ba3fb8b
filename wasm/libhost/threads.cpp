// A program has one thread. Mutexes, atomics and sleeping work; these are the calls that need a second thread.
#include "process.hpp"

#include <pthread.h>
#include <system_error>

extern "C" {

// It throws, as std::thread would for any other refusal, so that std::async can defer a call if its policy allows.
int pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) {
  throw std::system_error(std::make_error_code(std::errc::not_supported),
                          "syclpad runs host code on one thread, so std::thread and std::launch::async cannot start "
                          "another; call the function directly, or submit it as a host_task");
}

int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *) {
  __syclpad_process_crash("deadlock", "this wait can never end: syclpad runs host code on one thread, and runs a "
                                      "host_task only while that thread waits for a SYCL queue or event");
}
}
