// What a program gets from the process that runs it (engine/process).
#pragma once

#define SYCLPAD_PROCESS_IMPORT(name) [[clang::import_module("process"), clang::import_name(#name)]]

extern "C" {

// Lets devices make progress. If `may_block`, it returns only when some submission may have ended since it last
// returned.
SYCLPAD_PROCESS_IMPORT(idle) void __syclpad_process_idle(bool may_block) noexcept;

// Ends the program as an abort does, with a diagnostic of this kind at the user's line. That is where `exception` was
// thrown, or, if it is null, the innermost call.
SYCLPAD_PROCESS_IMPORT(crash)
[[noreturn]] void __syclpad_process_crash(const char *kind, const char *message,
                                          const void *exception = nullptr) noexcept;

// Remembers where the program stands, in case nothing catches `exception`.
SYCLPAD_PROCESS_IMPORT(note_throw) void __syclpad_process_note_throw(const void *exception) noexcept;

// The heap could not grow.
SYCLPAD_PROCESS_IMPORT(note_full_heap) void __syclpad_process_note_full_heap() noexcept;
}

#undef SYCLPAD_PROCESS_IMPORT
