// The parts of SYCL that syclpad leaves out. They are declared, so that a use gets a message that says so.
#pragma once

#include <sycl/backend.hpp>

#define SYCLPAD_NO_IMAGES                                                                                              \
  __attribute__((unavailable("syclpad does not support images: keep the pixels in a buffer or in USM")))
#define SYCLPAD_NO_INTEROP                                                                                             \
  __attribute__((unavailable("syclpad has no backend interoperability: programs cannot reach a native API")))
#define SYCLPAD_NO_EXTENSION(advice) __attribute__((unavailable("syclpad does not have this extension: " advice)))

namespace sycl {

// With these, an image's constructor adds no errors to the one that matters.
namespace detail {
struct left_out {
  template <typename... Arguments> left_out(Arguments &&...);
};
} // namespace detail
enum class image_format {
  r8g8b8a8_unorm,
  r16g16b16a16_unorm,
  r8g8b8a8_sint,
  r16g16b16a16_sint,
  r32b32g32a32_sint,
  r8g8b8a8_uint,
  r16g16b16a16_uint,
  r32b32g32a32_uint,
  r16b16g16a16_sfloat,
  r32g32b32a32_sfloat,
  b8g8r8a8_unorm
};
enum class image_channel_order { a, r, rg, rgb, rgba, argb, bgra, intensity, luminance };
enum class image_channel_type {
  unorm_int8,
  unorm_int16,
  signed_int8,
  signed_int32,
  unsigned_int8,
  unsigned_int32,
  fp16,
  fp32
};
enum class addressing_mode { mirrored_repeat, repeat, clamp_to_edge, clamp, none };
enum class filtering_mode { nearest, linear };
enum class coordinate_normalization_mode { normalized, unnormalized };

template <int Dimensions = 1, typename... Rest> class SYCLPAD_NO_IMAGES image : public detail::left_out {
  using left_out::left_out;
};
template <int Dimensions = 1, typename... Rest> class SYCLPAD_NO_IMAGES unsampled_image : public detail::left_out {
  using left_out::left_out;
};
template <int Dimensions = 1, typename... Rest> class SYCLPAD_NO_IMAGES sampled_image : public detail::left_out {
  using left_out::left_out;
};
template <typename DataT, int Dimensions, auto... Rest> class SYCLPAD_NO_IMAGES unsampled_image_accessor;
template <typename DataT, int Dimensions, auto... Rest> class SYCLPAD_NO_IMAGES sampled_image_accessor;
template <typename DataT, int Dimensions, auto... Rest> class SYCLPAD_NO_IMAGES host_unsampled_image_accessor;
template <typename DataT, int Dimensions, auto... Rest> class SYCLPAD_NO_IMAGES host_sampled_image_accessor;
class SYCLPAD_NO_IMAGES sampler : public detail::left_out {
  using left_out::left_out;
};
class SYCLPAD_NO_IMAGES image_sampler : public detail::left_out {
  using left_out::left_out;
};

class SYCLPAD_NO_INTEROP interop_handle {};
template <backend, typename... Arguments> SYCLPAD_NO_INTEROP int get_native(Arguments &&...);
template <backend, typename... Arguments> SYCLPAD_NO_INTEROP int make_platform(Arguments &&...);
template <backend, typename... Arguments> SYCLPAD_NO_INTEROP int make_device(Arguments &&...);
template <backend, typename... Arguments> SYCLPAD_NO_INTEROP int make_context(Arguments &&...);
template <backend, typename... Arguments> SYCLPAD_NO_INTEROP int make_queue(Arguments &&...);
template <backend, typename... Arguments> SYCLPAD_NO_INTEROP int make_event(Arguments &&...);
template <backend, typename... Arguments> SYCLPAD_NO_INTEROP int make_kernel(Arguments &&...);
template <backend, typename T, int Dimensions = 1, typename... Arguments>
SYCLPAD_NO_INTEROP int make_buffer(Arguments &&...);
template <backend, auto State, typename... Arguments> SYCLPAD_NO_INTEROP int make_kernel_bundle(Arguments &&...);

namespace ext::oneapi::experimental {

template <typename T, typename... Rest>
class SYCLPAD_NO_EXTENSION("keep the variable in USM, and capture its pointer") device_global {};
class SYCLPAD_NO_EXTENSION("write attributes such as [[sycl::reqd_sub_group_size(16)]] on the kernel") properties {};
template <auto... State>
class SYCLPAD_NO_EXTENSION("submit the commands to a queue") command_graph : public detail::left_out {
  using left_out::left_out;
};

namespace matrix {
template <typename Group, typename T, auto... Shape>
class SYCLPAD_NO_EXTENSION("multiply tiles in local memory") joint_matrix {};
} // namespace matrix

} // namespace ext::oneapi::experimental
} // namespace sycl

#undef SYCLPAD_NO_EXTENSION
#undef SYCLPAD_NO_IMAGES
#undef SYCLPAD_NO_INTEROP
