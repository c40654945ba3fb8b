// What the descriptors of get_info share. Each one's answer is a specialisation in the prebuilt library.
#pragma once

#include <type_traits>

namespace sycl {

class context;
class device;
class event;
class kernel;
class kernel_id;
class platform;
class queue;

namespace detail {

// The descriptors that take something besides the object.
struct event_profiling;
struct kernel_on_device;

template <typename Subject, typename Result> struct query {
  using subject = Subject;
  using return_type = Result;
};

template <typename Result> using platform_query = query<platform, Result>;
template <typename Result> using device_query = query<device, Result>;
template <typename Result> using context_query = query<context, Result>;
template <typename Result> using queue_query = query<queue, Result>;
template <typename Result> using event_query = query<event, Result>;
template <typename Result> using event_profiling_query = query<event_profiling, Result>;
template <typename Result> using kernel_query = query<kernel, Result>;
template <typename Result> using kernel_on_device_query = query<kernel_on_device, Result>;

template <typename Descriptor, typename Subject> struct answer {
  static_assert(std::is_same_v<typename Descriptor::subject, Subject>,
                "this descriptor belongs to another class: a device takes those in sycl::info::device, a platform "
                "those in sycl::info::platform, and so on");
  using type = typename Descriptor::return_type;
};

template <typename Descriptor, typename Subject> using answer_t = typename answer<Descriptor, Subject>::type;

} // namespace detail
} // namespace sycl
