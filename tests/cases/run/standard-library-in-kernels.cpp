// Parts of the standard library and of the language that kernels use beyond arithmetic.
#include <sycl/sycl.hpp>
#include <algorithm>
#include <bitset>
#include <complex>
#include <cstring>
#include <numeric>
#include <optional>
#include <random>
#include <string_view>
#include <tuple>

struct Packed {
  unsigned low : 3;
  int middle : 11;
  unsigned long long high : 40;
};
struct Named {
  const char *name;
  int value;
};
constexpr Named kNames[] = {{"one", 1}, {"three", 3}, {"seven", 7}};

struct Big {
  int table[400];
};

std::tuple<int, float> split(int x) { return {x / 3, x % 3 * 0.5f}; }
std::optional<int> half(int x) { return x % 2 ? std::nullopt : std::optional<int>(x / 2); }

int main() {
  constexpr int n = 3, columns = 24;
  sycl::queue q{sycl::property::queue::in_order{}};
  long long *out = sycl::malloc_shared<long long>(n * columns, q);
  std::fill_n(out, n * columns, 0);
  Big big;
  std::iota(std::begin(big.table), std::end(big.table), 100);

  q.parallel_for(n, [=](sycl::id<1> id) {
    const int i = id;
    long long *next = out + i * columns;
    std::array<int, 6> a{5, i, 9, -2, i * i, 4}, b = a;
    std::reverse(a.begin(), a.end());
    std::rotate(b.begin(), b.begin() + i, b.end());
    *next++ = std::inner_product(a.begin(), a.end(), b.begin(), 0);
    *next++ = (a == b) + 2 * (a < b);
    *next++ = *std::max_element(a.begin(), a.end()) + std::min({i, 1, 7}) + std::clamp(i * 9, 3, 12);
    *next++ = std::find(b.begin(), b.end(), 9) - b.begin();
    const auto [whole, rest] = split(i + 10);
    *next++ = whole * 10 + int(rest * 4) + half(i + 4).value_or(-50);
    Packed p{unsigned(i + 6), -300 * i, 1ull << (37 + i)};
    p.middle -= 7;
    *next++ = p.low + p.middle + static_cast<long long>(p.high);
    *next++ = std::string_view(kNames[i].name).size() * kNames[i].value + (std::string_view(kNames[i].name) == "three");
    *next++ = big.table[i * 150];
    *next++ = std::bitset<40>(0xF0F0F0F0F0ull >> i).count() + std::gcd(84, 18 + i * 6);
    std::minstd_rand engine(i + 1);
    engine.discard(3);
    *next++ = engine();
  });
  q.parallel_for(n, [=](sycl::id<1> id) {
    const int i = id;
    long long *next = out + i * columns + 10;
    const float x = 2.75f + 4 * i;
    int exponent;
    float integral;
    *next++ = std::frexp(x, &exponent) * 1024 + exponent;
    *next++ = std::modf(-x, &integral) * 100 + integral;
    *next++ = std::round(-x * 2) + std::rint(x - 0.25f) + std::ceil(x);
    *next++ = std::ldexp(x, i + 2) + std::fmod(x, 2.0f) * 4;
    *next++ = std::round(std::pow(x, 2.0f) * 16) + std::abs(-i) + std::fdim(x, 3.75f);
    *next++ = std::isfinite(x) + 2 * std::signbit(-x) + 4 * std::isnan(x);
    *next++ = std::round(100 * std::abs(std::exp(std::complex<float>(1, x)) * std::polar(2.0f, x)));
    std::uint32_t bits;
    std::memcpy(&bits, &x, sizeof bits);
    *next++ = bits;
    *next++ = __builtin_bswap32(bits) + __builtin_popcountll(bits * 0x100000001ull) + __builtin_ctz(bits);
  });
  q.wait();

  for (int i = 0; i < n; ++i)
    for (int c = 0; c < 19; ++c)
      std::cout << out[i * columns + c] << (c < 18 ? ' ' : '\n');
  sycl::free(out, q);
}
