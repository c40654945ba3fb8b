// The SYCL 1.2.1 header.
#include <sycl/sycl.hpp>

#include <sycl/legacy_exceptions.hpp>
#include <sycl/legacy_program.hpp>

namespace cl {
namespace sycl = ::sycl;
}
