// Library templates that nearly every program instantiates, and that libsycl holds ready instead.
#pragma once

#include <ostream>

#ifndef SYCLPAD_PREBUILT
#define SYCLPAD_PREBUILT extern template
#endif

// What `std::cout << "text"` comes to. It is a third of a small program's host code.
SYCLPAD_PREBUILT std::ostream &std::__put_character_sequence(std::ostream &, const char *, std::size_t);
