// wasi-libc's fma loses the sign of a product that underflows when the addend is zero. The host device's kernels call
// this one too.
#include "../devicelib/fused_multiply_add.hpp"

extern "C" [[gnu::weak]] double fma(double a, double b, double c) { return devicelib::fused_multiply_add(a, b, c); }
