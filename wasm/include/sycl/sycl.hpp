#include <sycl/detail/all.hpp>

// all.hpp is precompiled, so assert is defined afresh here, where NDEBUG is known.
#include <cassert>
