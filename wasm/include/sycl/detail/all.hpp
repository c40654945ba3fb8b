// Everything that <sycl/sycl.hpp> declares. This is the precompiled header.
#pragma once

#include <sycl/detail/standard_headers.hpp>

#include <sycl/detail/kernel_api.hpp>
#include <sycl/detail/math_api.hpp>
#include <sycl/detail/mixed_widths.hpp>

#include <sycl/accessor.hpp>
#include <sycl/buffer.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/ext/intel/device_info.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/ext/oneapi/experimental/enqueue_functions.hpp>
#include <sycl/ext/oneapi/filter_selector.hpp>
#include <sycl/ext/oneapi/hints.hpp>
#include <sycl/feature_macros.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/legacy_accessors.hpp>
#include <sycl/legacy_aliases.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/queue.hpp>
#include <sycl/span.hpp>
#include <sycl/unsupported.hpp>
#include <sycl/usm.hpp>
#include <sycl/usm_allocator.hpp>
