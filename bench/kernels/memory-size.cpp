// Linked into a program, it ends the output with the MiB by which the program's memory has grown.
#include <cstdio>

static const unsigned long first_pages = __builtin_wasm_memory_size(0);

[[gnu::destructor]] static void print_growth() { std::printf("%lu\n", (__builtin_wasm_memory_size(0) - first_pages) / 16); }
