// The integer, common, geometric and relational built-ins, and how maths built-ins take vecs, marrays and pointers.
#include <cstdio>
#include <sycl/sycl.hpp>
using namespace sycl;

// A row is a source line, a count and that many values. Floating-point values are kept in thousandths.
struct Rows {
  int64_t *next;
  template <typename V> void add(int line, const V &v) {
    *next++ = line;
    *next++ = v.size();
    for (size_t i = 0; i < v.size(); ++i) {
      if constexpr (std::is_integral_v<typename V::value_type>)
        *next++ = v[i];
      else
        *next++ = int(sycl::rint(1000 * float(v[i])));
    }
  }
};
#define SHOW(...) rows.add(__LINE__, __VA_ARGS__)

template <typename T> void integers(Rows &rows, int zero) {
  constexpr T low = std::numeric_limits<T>::min(), high = std::numeric_limits<T>::max();
  const vec<T, 4> a = vec<T, 4>{T(high - 2), T(low + 1), T(-3), T(12)} + T(zero), b{T(5), T(-7), T(high / 4), T(0)};
  SHOW(vec<T, 16>{add_sat(a, b), sub_sat(a, b), hadd(a, b), rhadd(a, b)});
  SHOW(vec<T, 16>{mul_hi(a, b), mad_hi(a, b, a), mad_sat(a, b, a), rotate(a, b)});
  SHOW(vec<T, 16>{clz(b), ctz(b), popcount(a), abs(a)});
}

void others(Rows &rows, int zero) {
  const int4 n = int4{-5, 3, 1000, 0} + zero;
  SHOW(int16{clamp(n, -2, 10), max(n, 1), abs_diff(n, n.swizzle<1, 0, 3, 2>()), mad24(n, n, n)});
  SHOW(upsample(n.convert<int8_t>(), uchar4(200)));
  SHOW(long2{upsample(n[0], 7u), int64_t(min(size_t(n[2]), uint64_t(9)))});
  SHOW(int4{any(n), all(n), all(n < 2000), bitselect(n[2], -1, 0xf)});

  const float4 x = float4{-1.25f, 0.5f, 2.0f, 3.75f} + zero;
  SHOW(float16{clamp(x, 0, 1), mix(x, -x, 0.25f), step(1.0f, x), smoothstep(0.0f, 4.0f, x)});
  SHOW(float16{degrees(x), radians(x), sign(x), select(x, -x, n)});
  SHOW(float16{fmax(x, 1), ldexp(x, 2), pown(x, int4{2, -1, 3, 0}), native::divide(x, float4(2.0f))});
  float4 whole, cosine;
  int4 exponent, quotient;
  SHOW(float16{fract(x, &whole), frexp(x, &exponent), remquo(x, float4(0.75f), &quotient),
               sincos(x, address_space_cast<access::address_space::private_space, access::decorated::no>(&cosine))});
  SHOW(float8{whole, cosine});
  SHOW(int16{exponent, quotient, ilogb(x), signbit(x)});
  const mfloat3 m{x[1], x[2], x[3]};
  SHOW(select(sqrt(m), pow(m, m), isgreater(m, mfloat3(1.0f))));
  SHOW(fma(x.convert<half>(), half4(2.0f), exp(half4(1.0f))));

  const float3 u{x.lo(), 2.0f}, v{3.0f, 4.0f, x[2] * 6};
  SHOW(float16{cross(u, v), normalize(v), fast_normalize(v * 2), dot(u, v), length(v), distance(u, v), fast_length(v),
               length(x[0]), normalize(float2(0.0f, x[3]))});
  SHOW(float2{length(v * 1e30f) / 1e30f, length(v * 1e-30f) * 1e30f});

  const float4 odd = (uint4{0x7fc00000u, 0xff800000u, 0x80000000u, 0x3f800000u} + zero).as<float4>(), none(0.0f);
  SHOW(int16{isnan(odd), isinf(odd), isfinite(odd), isnormal(odd)});
  SHOW(int16{isequal(odd, none), isnotequal(odd, none), isless(odd, none), isgreaterequal(odd, none)});
  SHOW(int8{islessgreater(odd, none), isunordered(none, odd)});

  // Unqualified names that <cmath> and <algorithm> also have.
  static_assert(std::is_same_v<decltype(pow(x[0], 2)), float> && std::is_same_v<decltype(sycl::pow(2.0, 2)), double>);
  SHOW(float4{sqrt(x[2]), fabs(x[0]), pow(x[0], 2), float(abs(n[0]) + min(n[0], n[1]) + isnan(odd[0]))});
  using namespace std;
  SHOW(float2{max(x[0], x[1]), clamp(x[3], x[1], x[2])});
}

int main() {
  queue q;
  constexpr int capacity = 800;
  int64_t *out = malloc_shared<int64_t>(capacity, q);
  std::fill_n(out, capacity, 0);
  const int zero = out == nullptr;
  Rows *rows = new (malloc_shared<Rows>(1, q)) Rows{out};
  q.single_task([=] { integers<int8_t>(*rows, zero); }).wait();
  q.single_task([=] { integers<uint16_t>(*rows, zero); }).wait();
  q.single_task([=] { integers<int32_t>(*rows, zero); }).wait();
  q.single_task([=] { integers<int64_t>(*rows, zero); }).wait();
  q.single_task([=] { integers<uint64_t>(*rows, zero); }).wait();
  q.single_task([=] { others(*rows, zero); }).wait();
  for (const int64_t *row = out; row[0] != 0; row += 2 + row[1]) {
    std::printf("line %d:", int(row[0]));
    for (int i = 0; i < row[1]; ++i)
      std::printf(" %lld", static_cast<long long>(row[2 + i]));
    std::printf("\n");
  }
  free(rows, q);
  free(out, q);
}
