// A program has one thread. Mutexes and atomics work as they are; these are the calls that count on a second thread.
#include "host_tasks.hpp"
#include "process.hpp"

#include <errno.h>
#include <pthread.h>
#include <system_error>
#include <time.h>

namespace {

bool await_host_tasks(pthread_mutex_t *held) {
  pthread_mutex_unlock(held);
  const bool has_run_any = __syclpad_await_host_tasks && __syclpad_await_host_tasks();
  pthread_mutex_lock(held);
  return has_run_any;
}

void note_pause() {
  if (__syclpad_note_pause)
    __syclpad_note_pause();
}

} // namespace

extern "C" {

// It throws, as std::thread would for any other refusal, so that std::async can defer a call if its policy allows.
int pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) {
  throw std::system_error(std::make_error_code(std::errc::not_supported),
                          "syclpad runs host code on one thread, so std::thread and std::launch::async cannot start "
                          "another; call the function directly, or submit it as a host_task");
}

// Both waits may wake without a signal, so the caller looks whether a host task has done what it waits for.
int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *held) {
  if (await_host_tasks(held))
    return 0;
  __syclpad_process_crash("deadlock", "this wait can never end: syclpad runs host code on one thread, and no "
                                      "host_task is ready to run on it");
}

int __real_clock_nanosleep(clockid_t, int, const timespec *, timespec *);

int pthread_cond_timedwait(pthread_cond_t *, pthread_mutex_t *held, const timespec *deadline) {
  if (await_host_tasks(held))
    return 0;
  __real_clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, deadline, nullptr);
  return ETIMEDOUT;
}

// Every sleep of libc's comes here.
int __wrap_clock_nanosleep(clockid_t clock, int flags, const timespec *time, timespec *left) {
  note_pause();
  return __real_clock_nanosleep(clock, flags, time, left);
}

int sched_yield() {
  note_pause();
  return 0;
}
}
