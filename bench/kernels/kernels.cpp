// The benchmark's kernels in SYCL. kernels.cu and kernels.wgsl hold the same algorithms.
// Usage: kernels LAUNCHES NAME SIZE [NAME SIZE]...
// For each it prints the name, the milliseconds of one launch, and a sum of samples of the result.
#include <chrono>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <sycl/sycl.hpp>
#include <vector>

constexpr unsigned group_size = 256, tile = 16, samples = 4093;

class Bench {
public:
  sycl::queue queue{sycl::property::queue::in_order{}};
  int launches = 1;

  template <class T> T *allocate(unsigned count) {
    T *data = sycl::malloc_device<T>(count, queue);
    allocations.push_back(data);
    return data;
  }

  // Numbers from 0 up to `range`, which every side can compute exactly.
  template <class T> T *random(unsigned count, unsigned seed, float range) {
    T *data = allocate<T>(count);
    queue.parallel_for(count, [=](sycl::id<1> at) {
      unsigned bits = (unsigned(at) + seed) * 2654435761u;
      data[at] = T(float((bits ^ bits >> 15) * 2246822519u >> 16) * (range / 65536));
    });
    return data;
  }

  template <class T> void measure(const T *result, unsigned count, const std::function<void()> &launch) {
    for (int warm = 0; warm < 3; warm++) {
      launch();
      queue.wait();
    }
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < launches; i++)
      launch();
    queue.wait();
    std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

    float *picked = allocate<float>(samples);
    queue.parallel_for(samples, [=](sycl::id<1> at) { picked[at] = result[unsigned(at) * 1000003u % count]; });
    std::vector<float> values(samples);
    queue.copy(picked, values.data(), samples).wait();
    double sum = 0;
    for (float value : values)
      sum += value;
    std::printf("%.6f %.9g\n", time.count() / launches, sum);
    for (void *data : allocations)
      sycl::free(data, queue);
    allocations.clear();
  }

private:
  std::vector<void *> allocations;
};

void triad(Bench &bench, unsigned n) {
  float *a = bench.allocate<float>(n), *b = bench.random<float>(n, 1, 1), *c = bench.random<float>(n, 2, 1);
  bench.measure(a, n, [&] { bench.queue.parallel_for<class Triad>(n, [=](sycl::id<1> i) { a[i] = b[i] + 3 * c[i]; }); });
}

void dot(Bench &bench, unsigned n) {
  float *a = bench.random<float>(n, 1, 1), *b = bench.random<float>(n, 2, 1), *total = bench.allocate<float>(1);
  bench.measure(total, 1, [&] {
    auto sum = sycl::reduction(total, sycl::plus<float>(), sycl::property::reduction::initialize_to_identity{});
    bench.queue.parallel_for<class Dot>(sycl::range<1>{n}, sum, [=](sycl::id<1> i, auto &sum) { sum += a[i] * b[i]; });
  });
}

void naive_product(Bench &bench, unsigned n) {
  float *a = bench.random<float>(n * n, 1, 1), *b = bench.random<float>(n * n, 2, 1), *c = bench.allocate<float>(n * n);
  bench.measure(c, n * n, [&] {
    bench.queue.parallel_for<class Naive>(sycl::range<2>{n, n}, [=](sycl::id<2> at) {
      unsigned row = at[0], column = at[1];
      float sum = 0;
      for (unsigned k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
      c[row * n + column] = sum;
    });
  });
}

void tiled_product(Bench &bench, unsigned n) {
  float *a = bench.random<float>(n * n, 1, 1), *b = bench.random<float>(n * n, 2, 1), *c = bench.allocate<float>(n * n);
  bench.measure(c, n * n, [&] {
    bench.queue.submit([&](sycl::handler &handler) {
      sycl::local_accessor<float> left{tile * tile, handler}, right{tile * tile, handler};
      handler.parallel_for<class Tiled>(sycl::nd_range<2>{{n, n}, {tile, tile}}, [=](sycl::nd_item<2> item) {
        unsigned row = item.get_global_id(0), column = item.get_global_id(1);
        unsigned y = item.get_local_id(0), x = item.get_local_id(1);
        float sum = 0;
        for (unsigned start = 0; start < n; start += tile) {
          left[y * tile + x] = a[row * n + start + x];
          right[y * tile + x] = b[(start + y) * n + column];
          sycl::group_barrier(item.get_group());
          for (unsigned k = 0; k < tile; k++)
            sum += left[y * tile + k] * right[k * tile + x];
          sycl::group_barrier(item.get_group());
        }
        c[row * n + column] = sum;
      });
    });
  });
}

void stencil(Bench &bench, unsigned n) {
  unsigned pitch = n + 2;
  float *in = bench.random<float>(pitch * pitch, 1, 1), *out = bench.allocate<float>(n * n);
  bench.measure(out, n * n, [&] {
    bench.queue.parallel_for<class Stencil>(sycl::range<2>{n, n}, [=](sycl::id<2> at) {
      size_t centre = (at[0] + 1) * pitch + at[1] + 1;
      float around = in[centre - pitch] + in[centre - 1] + in[centre + 1] + in[centre + pitch];
      out[at[0] * n + at[1]] = 0.5f * in[centre] + 0.125f * around;
    });
  });
}

template <sycl::memory_scope Scope, sycl::access::address_space Space>
using Counter = sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, Scope, Space>;
using LocalCounter = Counter<sycl::memory_scope::work_group, sycl::access::address_space::local_space>;
using GlobalCounter = Counter<sycl::memory_scope::device, sycl::access::address_space::global_space>;

// Each work-item counts 64 values, into bins that its group shares.
void histogram(Bench &bench, unsigned n) {
  unsigned *values = bench.random<unsigned>(n, 1, group_size), *bins = bench.allocate<unsigned>(group_size);
  unsigned items = n / 64;
  bench.measure(bins, group_size, [&] {
    bench.queue.parallel_for<class Clear>(group_size, [=](sycl::id<1> i) { bins[i] = 0; });
    bench.queue.submit([&](sycl::handler &handler) {
      sycl::local_accessor<unsigned> counts{group_size, handler};
      handler.parallel_for<class Histogram>(sycl::nd_range<1>{items, group_size}, [=](sycl::nd_item<1> item) {
        unsigned me = item.get_local_id(0);
        counts[me] = 0;
        sycl::group_barrier(item.get_group());
        for (unsigned i = item.get_global_id(0); i < n; i += items)
          LocalCounter{counts[values[i]]} += 1;
        sycl::group_barrier(item.get_group());
        GlobalCounter{bins[me]} += counts[me];
      });
    });
  });
}

// Scans each group's part, then the groups' totals in the same way, and adds those back.
void scan_level(sycl::queue &queue, const unsigned *in, unsigned *out, unsigned *totals, unsigned n) {
  unsigned groups = (n + group_size - 1) / group_size;
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<unsigned> sums{group_size, handler};
    handler.parallel_for<class Scan>(sycl::nd_range<1>{groups * group_size, group_size}, [=](sycl::nd_item<1> item) {
      unsigned me = item.get_local_id(0), i = item.get_global_id(0);
      unsigned sum = i < n ? in[i] : 0;
      for (unsigned step = 1; step < group_size; step *= 2) {
        sums[me] = sum;
        sycl::group_barrier(item.get_group());
        if (me >= step)
          sum += sums[me - step];
        sycl::group_barrier(item.get_group());
      }
      if (i < n)
        out[i] = sum;
      if (me == group_size - 1)
        totals[item.get_group(0)] = sum;
    });
  });
  if (groups == 1)
    return;
  scan_level(queue, totals, totals, totals + groups, groups);
  queue.parallel_for<class Carry>(n - group_size, [=](sycl::id<1> i) { out[i + group_size] += totals[i / group_size]; });
}

void scan(Bench &bench, unsigned n) {
  unsigned *in = bench.random<unsigned>(n, 1, 16), *out = bench.allocate<unsigned>(n);
  unsigned *totals = bench.allocate<unsigned>(n / 128 + 8);
  bench.measure(out, n, [&] { scan_level(bench.queue, in, out, totals, n); });
}

// A body is x, y, z and mass. The result is the square of its acceleration.
void n_body(Bench &bench, unsigned n) {
  auto *bodies = reinterpret_cast<sycl::float4 *>(bench.random<float>(4 * n, 1, 1));
  float *pull = bench.allocate<float>(n);
  bench.measure(pull, n, [&] {
    bench.queue.parallel_for<class NBody>(n, [=](sycl::id<1> i) {
      sycl::float4 me = bodies[i];
      float ax = 0, ay = 0, az = 0;
      for (unsigned j = 0; j < n; j++) {
        sycl::float4 other = bodies[j];
        float dx = other.x() - me.x(), dy = other.y() - me.y(), dz = other.z() - me.z();
        float inverse = sycl::rsqrt(dx * dx + dy * dy + dz * dz + 0.01f);
        float strength = other.w() * inverse * inverse * inverse;
        ax += dx * strength;
        ay += dy * strength;
        az += dz * strength;
      }
      pull[i] = ax * ax + ay * ay + az * az;
    });
  });
}

void mandelbrot(Bench &bench, unsigned n) {
  unsigned *steps = bench.allocate<unsigned>(n * n);
  float pixel = 3.0f / n;
  bench.measure(steps, n * n, [&] {
    bench.queue.parallel_for<class Mandelbrot>(sycl::range<2>{n, n}, [=](sycl::id<2> at) {
      unsigned row = at[0], column = at[1], count = 0;
      float re = column * pixel - 2, im = row * pixel - 1.5f, x = 0, y = 0;
      for (; count < 256 && x * x + y * y <= 4; count++) {
        float next = x * x - y * y + re;
        y = 2 * x * y + im;
        x = next;
      }
      steps[row * n + column] = count;
    });
  });
}

// One launch of this is `n` kernels of one work-item.
void tiny(Bench &bench, unsigned n) {
  unsigned *count = bench.random<unsigned>(1, 1, 0);
  bench.measure(count, 1, [&] {
    for (unsigned i = 0; i < n; i++)
      bench.queue.single_task<class Tiny>([=] { ++*count; });
  });
}

int main(int argc, char **argv) {
  const std::map<std::string, void (*)(Bench &, unsigned)> kernels{
      {"triad", triad},     {"dot", dot},   {"naive-product", naive_product}, {"tiled-product", tiled_product},
      {"stencil", stencil}, {"scan", scan}, {"histogram", histogram},         {"n-body", n_body},
      {"tiny", tiny},       {"mandelbrot", mandelbrot}};
  Bench bench;
  bench.launches = std::stoi(argv[1]);
  for (int i = 2; i + 1 < argc; i += 2) {
    std::printf("%s ", argv[i]);
    kernels.at(argv[i])(bench, std::stoul(argv[i + 1]));
  }
}
