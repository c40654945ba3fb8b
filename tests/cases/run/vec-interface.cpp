// Constructors, operators, swizzles, conversions, loads and stores of vec, with marray and half beside them.
#define SYCL_SIMPLE_SWIZZLES
#include <cstdio>
#include <sstream>
#include <sycl/sycl.hpp>
#include <unordered_set>
using namespace sycl;

// A row is a source line, a count and that many values.
struct Rows {
  float *next;
  template <typename V> void add(int line, const V &v) {
    *next++ = line;
    *next++ = v.size();
    for (size_t i = 0; i < v.size(); ++i)
      *next++ = float(v[i]);
  }
};
#define SHOW(...) rows.add(__LINE__, __VA_ARGS__)

struct Colour : float3 {
  using float3::float3;
};

static_assert(sizeof(double3) == 32 && alignof(double3) == 32 && alignof(uchar16) == 16 && sizeof(long2) == 16);
static_assert(sizeof(marray<mfloat3, 2>) == 24 && std::is_trivially_copyable_v<half4> && sizeof(sycl::cl_int) == 4);
static_assert(std::is_same_v<decltype(half4() < half4()), short4> && std::is_same_v<decltype(!double2()), long2>);
static_assert(std::is_same_v<decltype(half() + 1), half> && std::is_same_v<decltype(half() * 1.0), double>);
static_assert(std::is_same_v<decltype(vec{1.0f, 2.0f}), float2> && !std::is_convertible_v<float, float4>);
static_assert(!std::is_constructible_v<int4, int2, int> && !std::is_constructible_v<float4, int4>);

void vectors(Rows &rows, int one) {
  int4 a{one, 2, 3, 4};
  const int4 b(10 * one);
  SHOW(int8{a.wz(), 7, b.lo(), a.xxy()});
  SHOW(100 - a * a / 2 % 5 + -b);
  SHOW(((a << 2 | 1) ^ (b >> one)) & ~a);
  SHOW(int16{a >= 2, 3 != a, a && (a - 2), !(a - 3)});
  a.wzyx() = a * 1;
  SHOW(a);
  a.even() += a.odd();
  a.hi().lo() = 9;
  a.swizzle<elem::y, elem::s3>() *= 2;
  SHOW(a);
  SHOW(a++);
  --a.rg();
  a.b() = 0;
  SHOW(a);
  a.lo() = int2(a.hi());
  SHOW(a);
  a = 5;
  a *= int4{1, 2, 3, 4};
  SHOW(a);
  SHOW(uchar4(250) + uchar4{3, 6, 9, uchar(one)});
  float3 p{1.0f, 2.0f, 3.0f * one};
  p.lo() = float2(p.zx());
  SHOW(Colour{0.5f, 0.25f, 2.0f} * p + 0.5);
  const vec<int, 1> single = 3 * one;
  SHOW(int2{int(single) + 1, int(a.swizzle<2>())});

  float memory[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  p.load(one,
         address_space_cast<access::address_space::private_space, access::decorated::no>(&std::as_const(memory)[0]));
  (p * 2).store(2 * one, address_space_cast<access::address_space::private_space, access::decorated::no>(memory));
  SHOW(float4{memory[5], memory[6], memory[8], memory[9]});
}

void conversions(Rows &rows, int one) {
  const float4 f = float4{2.5f, -2.5f, 3.5f, -0.25f} * one;
  SHOW(int16{f.convert<int, rounding_mode::rtz>(), f.convert<int, rounding_mode::rte>(), f.convert<int, rounding_mode::rtp>(),
             f.convert<int, rounding_mode::rtn>()});
  const float4 fine = float4{1.0001f, -1.0009f, 70000.0f, 1e-9f} * one;
  SHOW(ushort16{fine.convert<half>().as<ushort4>(), fine.convert<half, rounding_mode::rtz>().as<ushort4>(),
                fine.convert<half, rounding_mode::rtp>().as<ushort4>(),
                fine.convert<half, rounding_mode::rtn>().as<ushort4>()});
  const double2 tenth = double2{0.1, -0.1} * one;
  SHOW(float4{tenth.convert<float, rounding_mode::rtz>(), tenth.convert<float, rounding_mode::rtp>()});
  SHOW(float2(f.yx()).as<uchar8>());
}

void arraysAndHalves(Rows &rows, int one) {
  marray<int, 5> m{mint2{one, 2}, 3, mint2(4)};
  m = 20 / m + (m << 1);
  m %= 7;
  SHOW(m--);
  SHOW(!(m > 2) || m == 4);
  for (int &element : m)
    element *= element;
  SHOW(-m);

  half h = 2048 * one;
  SHOW(half4{h + 1, h + 3, h * 32, -h / 3});
  h = 0x1p-14f * one;
  h /= 1024;
  SHOW(half4{h, h / 2, h * half(1.5f), ++h});
  using limits = std::numeric_limits<half>;
  SHOW(half4{limits::lowest(), limits::min(), limits::epsilon(), limits::denorm_min()});
}

int main() {
  queue q;
  constexpr int capacity = 400;
  float *out = malloc_shared<float>(capacity, q);
  std::fill_n(out, capacity, 0.0f);
  const int one = out != nullptr;
  Rows *rows = new (malloc_shared<Rows>(1, q)) Rows{out};
  q.single_task([=] { vectors(*rows, one); }).wait();
  q.single_task([=] { conversions(*rows, one); }).wait();
  q.single_task([=] { arraysAndHalves(*rows, one); }).wait();
  for (const float *row = out; row[0] != 0; row += 2 + int(row[1])) {
    std::printf("line %g:", row[0]);
    for (int i = 0; i < row[1]; ++i)
      std::printf(" %.10g", row[2 + i]);
    std::printf("\n");
  }
  free(rows, q);
  free(out, q);

  half read;
  std::istringstream("0.1") >> read;
  std::cout << read << " " << std::unordered_set<half>{1.0f, 1.0001f, 2.0f}.size() << "\n";
}
