// A fatal warning spares the user the errors that would follow. The #error is for -w, which silences it.
#pragma once
#pragma clang diagnostic fatal "-W#warnings"
#warning syclpad does not support Intel FPGA extensions: use an ordinary selector, such as sycl::default_selector_v
#error syclpad does not support Intel FPGA extensions: use an ordinary selector, such as sycl::default_selector_v
