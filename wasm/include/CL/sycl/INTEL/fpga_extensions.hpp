#include <sycl/ext/intel/fpga_extensions.hpp>
