// The errors of index spaces that are too large.
#include "formatted.hpp"

#include <sycl/detail/launch.hpp>
#include <sycl/exception.hpp>

namespace sycl::detail {

void throw_size_overflow(double size) {
  throw_error(errc::invalid, formatted("a size of %.0f is outside 0 to 4294967295: size_t has 32 bits here", size));
}

void check_hierarchical_size(std::size_t groups, std::size_t group_size) {
  if (groups != 0 && (group_size == 0 || group_size > max_hierarchical_group_size))
    throw_error(errc::nd_range, "a work-group has 1 to " + std::to_string(max_hierarchical_group_size) +
                                    " work-items, not " + std::to_string(group_size));
  checked_volume(range<2>(groups, group_size));
}

} // namespace sycl::detail
