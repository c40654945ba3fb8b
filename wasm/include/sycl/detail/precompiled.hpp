// The precompiled header. Only the user's lines matter to messages, so nothing here gets debug information: that saves
// time on every edit, and inlined library code takes the line of the user's call.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include <sycl/detail/all.hpp>
#include <sycl/detail/prebuilt_templates.hpp>
#pragma clang attribute pop
