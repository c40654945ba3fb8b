// Devices, and choosing one.
#include "state.hpp"

#include <sycl/device_selector.hpp>
#include <sycl/ext/oneapi/filter_selector.hpp>

#include <ostream>

namespace sycl {
namespace {

constexpr const char *aspect_names[] = {"host",
                                        "cpu",
                                        "gpu",
                                        "accelerator",
                                        "custom",
                                        "emulated",
                                        "host_debuggable",
                                        "fp16",
                                        "fp64",
                                        "atomic64",
                                        "image",
                                        "online_compiler",
                                        "online_linker",
                                        "queue_profiling",
                                        "usm_device_allocations",
                                        "usm_host_allocations",
                                        "usm_atomic_host_allocations",
                                        "usm_shared_allocations",
                                        "usm_atomic_shared_allocations",
                                        "usm_system_allocations",
                                        "int64_base_atomics",
                                        "int64_extended_atomics",
                                        "ext_intel_pci_address",
                                        "ext_intel_device_id",
                                        "ext_intel_gpu_eu_count",
                                        "ext_intel_gpu_eu_simd_width",
                                        "ext_intel_gpu_slices",
                                        "ext_intel_gpu_subslices_per_slice",
                                        "ext_intel_gpu_eu_count_per_subslice",
                                        "ext_intel_gpu_hw_threads_per_eu",
                                        "ext_intel_max_mem_bandwidth",
                                        "ext_intel_free_memory"};
static_assert(std::size(aspect_names) == static_cast<int>(aspect::ext_intel_free_memory) + 1);

struct backend_name {
  backend value;
  // As the runtime and the selection variables spell it, and as DPC++ prints it.
  const char *brief;
  const char *full;
};

constexpr backend_name backend_names[] = {
    {backend::host, "host", "host"},
    {backend::opencl, "opencl", "opencl"},
    {backend::ext_oneapi_level_zero, "level_zero", "ext_oneapi_level_zero"},
    {backend::ext_oneapi_cuda, "cuda", "ext_oneapi_cuda"},
    {backend::all, "*", "all"},
    {backend::ext_oneapi_hip, "hip", "ext_oneapi_hip"},
    {backend::ext_oneapi_native_cpu, "native_cpu", "ext_oneapi_native_cpu"},
    {backend::ext_syclpad_webgpu, "webgpu", "ext_syclpad_webgpu"},
};

constexpr const char *custom_selector = "custom";

// The standard selectors' latest call. A class such as gpu_selector hides which of them it is, until it is called.
struct {
  const char *selector;
  int score;
  unsigned count;
} standard_call;

int standard_score(const char *selector, const device &candidate, bool suits = true) {
  const int score = suits ? detail::runtime::device_score(detail::index_of(candidate), selector) : -1;
  standard_call = {selector, score, standard_call.count + 1};
  return score;
}

// For when there is no device to call it with.
const char *name_by_address(detail::selector_ref selector) {
  if (selector.is(gpu_selector_v))
    return "gpu";
  if (selector.is(cpu_selector_v))
    return "cpu";
  if (selector.is(accelerator_selector_v))
    return "accelerator";
  return selector.is(default_selector_v) ? "default" : custom_selector;
}

} // namespace

std::ostream &operator<<(std::ostream &out, backend value) {
  return out << backend_names[static_cast<int>(value)].full;
}

device::device() : device(default_selector_v) {}

device::device(detail::selector_ref selector) : device(detail::select_device(selector, get_devices())) {}

backend device::get_backend() const noexcept {
  const std::string name = detail::device_text(*this, "backend");
  return std::find_if(std::begin(backend_names), std::end(backend_names),
                      [&](const backend_name &known) { return name == known.brief; })
      ->value;
}

platform device::get_platform() const {
  return detail::factory::make<platform>(detail::from_index<device>(detail::device_number(*this, "platform")));
}

bool device::has(aspect feature) const {
  return detail::runtime::device_has(index_, aspect_names[static_cast<int>(feature)]);
}

template <> std::vector<aspect> device::get_info<info::device::aspects>() const {
  std::vector<aspect> found;
  for (std::size_t index = 0; index < std::size(aspect_names); ++index)
    if (has(static_cast<aspect>(index)))
      found.push_back(static_cast<aspect>(index));
  return found;
}

std::vector<device> device::get_devices(info::device_type type) {
  if (type == info::device_type::automatic)
    return {device()};
  std::vector<device> devices;
  const std::size_t count = detail::runtime::check(detail::runtime::device_count());
  for (std::size_t index = 0; index < count; ++index) {
    const device candidate = detail::from_index<device>(index);
    if (type == info::device_type::all || type == candidate.get_info<info::device::device_type>())
      devices.push_back(candidate);
  }
  return devices;
}

int default_selector_v(const device &candidate) { return standard_score("default", candidate); }
int gpu_selector_v(const device &candidate) { return standard_score("gpu", candidate); }
int cpu_selector_v(const device &candidate) { return standard_score("cpu", candidate); }
int accelerator_selector_v(const device &candidate) { return standard_score("accelerator", candidate); }

device_selector::~device_selector() = default;

device device_selector::select_device() const { return device(*this); }

ext::oneapi::filter_selector::filter_selector(const std::string &filter) : filter_(filter) {}

int ext::oneapi::filter_selector::operator()(const device &candidate) const {
  const bool suits =
      detail::runtime::check(detail::runtime::device_matches(detail::index_of(candidate), filter_.c_str()));
  return standard_score("filter", candidate, suits);
}

namespace detail {

int selector_ref::operator()(const device &candidate) const {
  return function_ ? function_(candidate) : call_(object_, candidate);
}

int aspect_selector::operator()(const device &candidate) const {
  const auto has = [&](aspect feature) { return candidate.has(feature); };
  const bool suits =
      std::all_of(required.begin(), required.end(), has) && std::none_of(denied.begin(), denied.end(), has);
  return standard_score("aspect", candidate, suits);
}

// A selector that only passes on the scores of one standard selector counts as that one.
device select_device(selector_ref selector, const std::vector<device> &candidates) {
  std::string name = name_by_address(selector);
  std::vector<runtime::scored_device> scores;
  for (const device &candidate : candidates) {
    standard_call.count = 0;
    const int score = selector(candidate);
    const bool is_standard = standard_call.count == 1 && standard_call.score == score;
    const bool is_same = is_standard && (scores.empty() || name == standard_call.selector);
    name = is_same ? standard_call.selector : custom_selector;
    scores.push_back({index_of(candidate), score});
  }
  return from_index<device>(runtime::check(runtime::device_select(name.c_str(), scores.data(), scores.size())));
}

} // namespace detail
} // namespace sycl
