#pragma once

#include <iosfwd>

namespace sycl {

// DPC++'s names, its older spellings of them, and our own WebGPU.
enum class backend : char {
  host,
  opencl,
  ext_oneapi_level_zero,
  ext_oneapi_cuda,
  all,
  ext_oneapi_hip,
  ext_oneapi_native_cpu,
  ext_syclpad_webgpu,
  level_zero = ext_oneapi_level_zero,
  cuda = ext_oneapi_cuda,
  hip = ext_oneapi_hip,
};

std::ostream &operator<<(std::ostream &out, backend value);

} // namespace sycl
