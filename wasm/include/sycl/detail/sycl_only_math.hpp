// The maths functions that C lacks. wasm/devicelib/shared defines them, for kernels and for the host alike.
#pragma once

#define SYCLPAD_DECLARE(F, suffix)                                                                                     \
  [[gnu::const]] F __syclpad_acospi##suffix(F x) noexcept;                                                             \
  [[gnu::const]] F __syclpad_asinpi##suffix(F x) noexcept;                                                             \
  [[gnu::const]] F __syclpad_atan2pi##suffix(F y, F x) noexcept;                                                       \
  [[gnu::const]] F __syclpad_cospi##suffix(F x) noexcept;                                                              \
  [[gnu::const]] F __syclpad_sinpi##suffix(F x) noexcept;                                                              \
  [[gnu::const]] F __syclpad_tanpi##suffix(F x) noexcept;                                                              \
  [[gnu::const]] F __syclpad_exp10##suffix(F x) noexcept;                                                              \
  [[gnu::const]] F __syclpad_pown##suffix(F x, int n) noexcept;                                                        \
  [[gnu::const]] F __syclpad_rootn##suffix(F x, int n) noexcept;

extern "C" {
SYCLPAD_DECLARE(float, f)
SYCLPAD_DECLARE(double, )
}

#undef SYCLPAD_DECLARE
