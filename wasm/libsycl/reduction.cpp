// The parts of a reduction that do not depend on its types.
#include <sycl/detail/reduction_launch.hpp>
#include <sycl/exception.hpp>
#include <sycl/reduction.hpp>

namespace sycl::detail {

bool initializes_reduction(const property_list &properties, bool has_identity) {
  const bool initializes = properties.has_property<property::reduction::initialize_to_identity>();
  if (initializes && !has_identity)
    throw_error(
        errc::invalid,
        "initialize_to_identity needs an identity, and this operation has no known one: pass it to sycl::reduction");
  return initializes;
}

void check_reduction_buffer(std::size_t elements) {
  if (elements != 1)
    throw_error(errc::invalid, "the buffer of a reduction has one element, not " + std::to_string(elements));
}

reduction_plan plan_reduction(std::size_t indices, std::size_t bytes_per_item, bool on_cpu) {
  if (indices == 0)
    return {0, 0, 1, 1};

  // A CPU wants few items, yet runs short enough that a sum of floats keeps its precision. A GPU wants many. Neither
  // count depends on the machine, so neither does the result.
  constexpr std::size_t fewest_cpu_items = 256, cpu_run = 1024, gpu_items = 1 << 18, most_partial_bytes = 16 << 20;
  const std::size_t wanted = on_cpu ? std::max(fewest_cpu_items, indices / cpu_run) : gpu_items;
  const std::size_t affordable = std::max<std::size_t>(most_partial_bytes / bytes_per_item, 1);
  const std::size_t run = divide_rounding_up(indices, std::min(wanted, affordable));
  const std::size_t items = divide_rounding_up(indices, run);

  // A core reads fastest straight ahead, and a GPU when neighbouring items read neighbouring values.
  return on_cpu ? reduction_plan{items, run, run, 1} : reduction_plan{items, run, 1, items};
}

} // namespace sycl::detail
