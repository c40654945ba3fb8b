// Host tasks run on the program's one thread, so libc's waits and sleeps must give them a turn. libsycl defines these,
// and they are null in a program that does not use it.
#pragma once

extern "C" {

// Waits for every host task that can run. False if there was none.
[[gnu::weak]] bool __syclpad_await_host_tasks() noexcept;

// The program is about to sleep or to yield.
[[gnu::weak]] void __syclpad_note_pause() noexcept;
}
