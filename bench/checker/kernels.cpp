// The kernels of suite.ts. The argument names one, which runs a few times. It prints the best time in
// milliseconds, the bytes of the data, and the bytes by which memory grew.
#include <sycl/sycl.hpp>

#include <chrono>
#include <cstdio>
#include <functional>
#include <map>
#include <string>

using namespace sycl;

namespace {

std::size_t data_bytes;

template <typename T> T *filled(queue &q, std::size_t count, T value) {
 data_bytes += count * sizeof(T);
  T *values = malloc_device<T>(count, q);
  q.fill(values, value, count).wait();
  return values;
}

using Launch = std::function<void()>;

Launch triad(queue &q) {
  constexpr std::size_t n = 1 << 22;
  float *a = filled(q, n, 0.f), *b = filled(q, n, 1.f), *c = filled(q, n, 2.f);
  return [=, &q] { q.parallel_for(n, [=](id<1> i) { a[i] = b[i] + 3 * c[i]; }); };
}

Launch naive_product(queue &q) {
  constexpr std::size_t n = 256;
  float *a = filled(q, n * n, 1.f), *b = filled(q, n * n, 2.f), *c = filled(q, n * n, 0.f);
  return [=, &q] {
    q.parallel_for(range{n, n}, [=](id<2> i) {
      float sum = 0;
      for (std::size_t k = 0; k < n; ++k)
        sum += a[i[0] * n + k] * b[k * n + i[1]];
      c[i[0] * n + i[1]] = sum;
    });
  };
}

Launch tiled_product(queue &q) {
  constexpr std::size_t n = 256, tile = 16;
  float *a = filled(q, n * n, 1.f), *b = filled(q, n * n, 2.f), *c = filled(q, n * n, 0.f);
  return [=, &q] {
    q.submit([&](handler &h) {
      local_accessor<float, 2> left{{tile, tile}, h}, right{{tile, tile}, h};
      h.parallel_for(nd_range<2>{{n, n}, {tile, tile}}, [=](nd_item<2> it) {
        const std::size_t row = it.get_global_id(0), column = it.get_global_id(1);
        const std::size_t y = it.get_local_id(0), x = it.get_local_id(1);
        float sum = 0;
        for (std::size_t start = 0; start < n; start += tile) {
          left[y][x] = a[row * n + start + x];
          right[y][x] = b[(start + y) * n + column];
          group_barrier(it.get_group());
          for (std::size_t k = 0; k < tile; ++k)
            sum += left[y][k] * right[k][x];
          group_barrier(it.get_group());
        }
        c[row * n + column] = sum;
      });
    });
  };
}

Launch stencil(queue &q) {
  constexpr std::size_t n = 2048;
  float *from = filled(q, n * n, 1.f), *to = filled(q, n * n, 0.f);
  return [=, &q] {
    q.parallel_for(range{n - 2, n - 2}, [=](id<2> i) {
      const std::size_t at = (i[0] + 1) * n + i[1] + 1;
      to[at] = 0.2f * (from[at] + from[at - 1] + from[at + 1] + from[at - n] + from[at + n]);
    });
  };
}

Launch histogram(queue &q) {
  constexpr std::size_t n = 1 << 22;
  unsigned *samples = filled(q, n, 0u), *bins = filled(q, 256, 0u);
  q.parallel_for(n, [=](id<1> i) { samples[i] = i * 2654435761u >> 24; }).wait();
  return [=, &q] {
    q.parallel_for(n, [=](id<1> i) { atomic_ref<unsigned, memory_order::relaxed, memory_scope::device>{bins[samples[i]]}++; });
  };
}

Launch sum(queue &q) {
  constexpr std::size_t n = 1 << 22;
  float *values = filled(q, n, 1.f), *total = filled(q, 1, 0.f);
  return [=, &q] { q.parallel_for(range{n}, reduction(total, plus<>()), [=](id<1> i, auto &sum) { sum += values[i]; }); };
}

Launch n_body(queue &q) {
  constexpr std::size_t n = 2048;
  float4 *bodies = filled(q, n, float4(1, 2, 3, 4)), *forces = filled(q, n, float4(0));
  return [=, &q] {
    q.parallel_for(n, [=](id<1> i) {
      float4 force(0);
      for (std::size_t j = 0; j < n; ++j) {
        const float4 apart = bodies[j] - bodies[i];
        const float inverse = rsqrt(dot(apart, apart) + 0.01f);
        force += apart * (inverse * inverse * inverse);
      }
      forces[i] = force;
    });
  };
}

} // namespace

int main(int, char **arguments) {
  const std::map<std::string, Launch (*)(queue &)> kernels{
      {"triad", triad},         {"naive product", naive_product}, {"tiled product", tiled_product}, {"stencil", stencil},
      {"histogram", histogram}, {"reduction", sum},               {"n-body", n_body}};
  queue q{cpu_selector_v};
  const std::size_t pages = __builtin_wasm_memory_size(0);
 const Launch launch = kernels.at(arguments[1])(q);
  double best = 1e300;
  for (int round = 0; round < 9; ++round) {
    const auto start = std::chrono::steady_clock::now();
    launch();
    q.wait();
    best = std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::printf("%f %zu %zu\n", best, data_bytes, (__builtin_wasm_memory_size(0) - pages) << 16);
}
