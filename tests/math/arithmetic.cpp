// Arithmetic and conversions that must give exactly what the host's hardware gives: double, which WebGPU emulates, and
// half, which every device does.
#include "harness.hpp"

template <typename Integer> Integer clamped(double x) {
  constexpr double low = std::numeric_limits<Integer>::min(),
                   past_high = 2.0 * (std::numeric_limits<Integer>::max() / 2 + 1);
  return x >= low && x < past_high ? Integer(x) : 0;
}

int comparisons(double x, double y) { return (x < y) | (x <= y) << 1 | (x == y) << 2 | (x != y) << 3 | (x > y) << 4; }

// An integer of any length, from the bits of two doubles.
int64_t integer(double x, double y) {
  return int64_t(sycl::bit_cast<uint64_t>(x) * 0x9e3779b97f4a7c15) >> (sycl::bit_cast<uint64_t>(y) & 63);
}

template <sycl::rounding_mode Mode, typename To, typename From> To convert(From x) {
  return sycl::vec<From, 1>(x).template convert<To, Mode>()[0];
}

float rounded_up(long double x) { return float(x) < x ? std::nextafter(float(x), INFINITY) : float(x); }

void doubles() {
  using F = double;
  using sycl::rounding_mode;
  Harness<F> harness;
  CHECK("add", 0, x + y, a + b);
  CHECK("subtract", 0, x - y, a - b);
  CHECK("multiply", 0, x * y, a * b);
  CHECK("divide", 0, x / y, a / b);
  CHECK("sqrt", 0, sycl::sqrt(x), std::sqrt(a));
  CHECK("compare", 0, comparisons(x, y), comparisons(a, b));
  CHECK("float", 0, float(x), float(a));
  CHECK("to-int", 0, clamped<int>(x), clamped<int>(a));
  CHECK("to-int64", 0, clamped<int64_t>(x), clamped<int64_t>(a));
  CHECK("to-uint64", 0, clamped<uint64_t>(x), clamped<uint64_t>(a));
  CHECK("from-int64", 0, integer(x, y), double(integer(a, b)));
  CHECK("from-uint64", 0, uint64_t(integer(x, y)), double(uint64_t(integer(a, b))));
  CHECK("convert-automatic", 0, (convert<rounding_mode::automatic, int>(clamped<int>(x) ? x : 0)), clamped<int>(a));
  CHECK("convert-double-up", 0, (convert<rounding_mode::rtp, float>(x)), rounded_up(x));
  CHECK("convert-int64-up", 0, (convert<rounding_mode::rtp, float>(integer(x, y))), rounded_up(integer(a, b)));
  CHECK("convert-int-down", 0, (convert<rounding_mode::rtn, float>(int(integer(x, y)) | 1)),
        -rounded_up(-1.0L * (int(integer(a, b)) | 1)));
}

// Within half an ulp of the exact result is correctly rounded.
void halves() {
  using F = sycl::half;
  Harness<F> harness;
  CHECK("half-add", 0.5, x + y, x + y);
  CHECK("half-multiply", 0.5, x * y, x * y);
  CHECK("half-from-double", 0.5, double(x) * 1.001, double(x) * 1.001);
  CHECK("half-divide", 1, x / y, x / y);
}

int main() {
  doubles();
  halves();
}
