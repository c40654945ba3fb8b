// The operators, and the common, geometric, relational and quick built-ins for the type REAL, with OpenCL's bounds.
#include "harness.hpp"

using F = REAL;
using vec3 = sycl::vec<F, 3>;
const long double pi = std::acos(-1.0L);

// No product of two such values overflows or vanishes.
template <typename... Values> bool moderate(Values... values) {
  return ((values == 0 || std::fabs(std::logb(values)) < std::numeric_limits<F>::max_exponent / 4) && ...);
}

long double largest(long double x, long double y, long double z) {
  return std::fmax(std::fabs(x), std::fmax(std::fabs(y), std::fabs(z)));
}

long double length(long double x, long double y, long double z) { return std::sqrt(x * x + y * y + z * z); }

long double smoothstep(long double low, long double high, long double x) {
  const long double t = std::clamp((x - low) / (high - low), 0.0L, 1.0L);
  return t * t * (3 - 2 * t);
}

template <typename... Bits> int packed(Bits... bits) {
  int word = 0;
  return ((word = 2 * word + bool(bits)), ...), word;
}

// Outside this range, WGSL promises nothing of a quotient.
bool is_fair_divisor(long double y) { return !std::isfinite(y) || std::fabs(y) <= 1 / std::numeric_limits<F>::min(); }

int main() {
  Harness<F> harness;
  CHECK("add", 0.5, x + y, by_hardware(x + y));
  CHECK("multiply", 0.5, x * y, by_hardware(x * y));
  CHECK("divide", harness.unless_correctly_rounded(2.5), x / y, only_if(is_fair_divisor(y), by_hardware(x / y)));
  CHECK("mad", 1.5, sycl::mad(x, y, z), only_if(moderate(x, y, z), {x * y + z, largest(x * y, z, 0)}));

  CHECK("degrees", 2, sycl::degrees(x), by_hardware(x * 180 / pi));
  CHECK("radians", 2, sycl::radians(x), by_hardware(x * pi / 180));
  CHECK("sign", 0, sycl::sign(x), std::isnan(x) ? 0 : x == 0 ? x : std::copysign(1.0L, x));
  CHECK("step", 0, sycl::step(x, y), by_hardware(y < x ? 0 : 1));
  CHECK("max", 0, sycl::max(x, y), only_if(std::isfinite(x + y), by_hardware(either_zero(std::fmax(x, y)))));
  CHECK("min", 0, sycl::min(x, y), only_if(std::isfinite(x + y), by_hardware(either_zero(std::fmin(x, y)))));
  CHECK("clamp", 0, sycl::clamp(x, y, z), only_if(y <= z, by_hardware(either_zero(std::fmin(std::fmax(x, y), z)))));
  CHECK("mix", 4, sycl::mix(x, y, z),
        only_if(moderate(x, y, z) && z >= 0 && z <= 1, {x + (y - x) * z, largest(x, y, 0)}));
  CHECK("smoothstep", 16, sycl::smoothstep(x, y, z), only_if(moderate(x, y, z) && x < y, {smoothstep(x, y, z), 1}));

  CHECK("dot", 10, sycl::dot(vec3(x, y, z), vec3(y, z, x)),
        only_if(moderate(x, y, z), {x * y + y * z + z * x, largest(x * x, y * y, z * z)}));
  CHECK("cross", 6, sycl::cross(vec3(x, y, z), vec3(y, z, x))[1],
        only_if(moderate(x, y, z), {z * y - x * x, largest(x * x, y * y, z * z)}));
  CHECK("length", 4.25, sycl::length(vec3(x, y, z)), by_hardware(length(x, y, z)));
  CHECK("distance", 8.5, sycl::distance(vec3(x, y, z), vec3(y, z, 0)), by_hardware(length(x - y, y - z, z)));
  CHECK("normalize", 5, sycl::normalize(vec3(x, y, z))[0],
        only_if(std::isfinite(x + y + z), by_hardware(x == 0 ? x : x / length(x, y, z))));

  CHECK("classify", 0, packed(sycl::isnan(x), sycl::isinf(x), sycl::isfinite(x), sycl::isnormal(x), sycl::signbit(x)),
        packed(std::isnan(a), std::isinf(a), std::isfinite(a), std::isnormal(a), std::signbit(a)));
  CHECK("compare", 0,
        packed(sycl::isequal(x, y), sycl::isnotequal(x, y), sycl::isless(x, y), sycl::islessequal(x, y),
               sycl::isgreater(x, y), sycl::isgreaterequal(x, y), sycl::islessgreater(x, y), sycl::isunordered(x, y)),
        by_hardware(packed(x == y, x != y, x<y, x <= y, x> y, x >= y, x < y || x > y, std::isunordered(x, y))));
  CHECK("nan", 0, sycl::nan(sycl::bit_cast<std::conditional_t<sizeof(F) == 4, uint32_t, uint64_t>>(x)), NAN);

  // The quick functions that are not here are the precise ones under another name.
  CHECK("fast_length", 8192, sycl::fast_length(vec3(x, y, z)), only_if(moderate(x, y, z), length(x, y, z)));
  CHECK("fast_distance", 8192, sycl::fast_distance(vec3(x, y, z), vec3(y, z, 0)),
        only_if(moderate(x, y, z), length(x - y, y - z, z)));
  CHECK("fast_normalize", 8192, sycl::fast_normalize(vec3(x, y, z))[0],
        only_if(moderate(x, y, z), x == 0 ? x : x / length(x, y, z)));
}
