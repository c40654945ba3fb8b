#define SYCLPAD_PREBUILT template
#include <sycl/detail/prebuilt_templates.hpp>
