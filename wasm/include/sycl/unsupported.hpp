// The parts of SYCL that syclpad leaves out. They are declared, so that a use gets a message that says so.
#pragma once

#include <sycl/backend.hpp>

#define SYCLPAD_NO_IMAGES                                                                                              \
  __attribute__((unavailable("syclpad does not support images: keep the pixels in a buffer or in USM")))
#define SYCLPAD_NO_INTEROP                                                                                             \
  __attribute__((unavailable("syclpad has no backend interoperability: programs cannot reach a native API")))

namespace sycl {

template <int Dimensions = 1, typename... Rest> class SYCLPAD_NO_IMAGES image;
template <int Dimensions = 1, typename... Rest> class SYCLPAD_NO_IMAGES unsampled_image;
template <int Dimensions = 1, typename... Rest> class SYCLPAD_NO_IMAGES sampled_image;
template <typename DataT, int Dimensions, auto... Rest> class SYCLPAD_NO_IMAGES unsampled_image_accessor;
template <typename DataT, int Dimensions, auto... Rest> class SYCLPAD_NO_IMAGES sampled_image_accessor;
template <typename DataT, int Dimensions, auto... Rest> class SYCLPAD_NO_IMAGES host_unsampled_image_accessor;
template <typename DataT, int Dimensions, auto... Rest> class SYCLPAD_NO_IMAGES host_sampled_image_accessor;
class SYCLPAD_NO_IMAGES sampler;
class SYCLPAD_NO_IMAGES image_sampler;
class SYCLPAD_NO_IMAGES image_format;
class SYCLPAD_NO_IMAGES image_channel_order;
class SYCLPAD_NO_IMAGES image_channel_type;
class SYCLPAD_NO_IMAGES addressing_mode;
class SYCLPAD_NO_IMAGES filtering_mode;
class SYCLPAD_NO_IMAGES coordinate_normalization_mode;

class SYCLPAD_NO_INTEROP interop_handle;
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

} // namespace sycl

#undef SYCLPAD_NO_IMAGES
#undef SYCLPAD_NO_INTEROP
