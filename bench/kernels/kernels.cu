// The algorithms of kernels.cpp in CUDA C++, with the same arguments and output.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <vector>

constexpr unsigned group_size = 256, tile = 16, samples = 4093, dot_groups = 1024;

static int launches;
static std::vector<void *> allocations;

static void check(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

static unsigned groups_for(unsigned n) { return (n + group_size - 1) / group_size; }
static __device__ unsigned global_id() { return blockIdx.x * blockDim.x + threadIdx.x; }
static __device__ unsigned global_row() { return blockIdx.y * blockDim.y + threadIdx.y; }

template <class T> T *allocate(unsigned count) {
  T *data;
  check(cudaMalloc(&data, sizeof(T) * count));
  allocations.push_back(data);
  return data;
}

template <class T> __global__ void fill_random(T *data, unsigned count, unsigned seed, float range) {
  unsigned at = global_id(), bits = (at + seed) * 2654435761u;
  if (at < count)
    data[at] = T(float((bits ^ bits >> 15) * 2246822519u >> 16) * (range / 65536));
}

template <class T> T *random(unsigned count, unsigned seed, float range) {
  T *data = allocate<T>(count);
  fill_random<<<groups_for(count), group_size>>>(data, count, seed, range);
  return data;
}

template <class T> __global__ void pick(float *picked, const T *result, unsigned count) {
  if (unsigned at = global_id(); at < samples)
    picked[at] = result[at * 1000003u % count];
}

template <class T> void measure(const T *result, unsigned count, const std::function<void()> &launch) {
  for (int warm = 0; warm < 3; warm++)
    launch();
  check(cudaDeviceSynchronize());
  auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < launches; i++)
    launch();
  check(cudaDeviceSynchronize());
  std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  float *picked = allocate<float>(samples);
  pick<<<groups_for(samples), group_size>>>(picked, result, count);
  std::vector<float> values(samples);
  check(cudaMemcpy(values.data(), picked, sizeof(float) * samples, cudaMemcpyDeviceToHost));
  double sum = 0;
  for (float value : values)
    sum += value;
  std::printf("%.6f %.9g\n", time.count() / launches, sum);
  for (void *data : allocations)
    check(cudaFree(data));
  allocations.clear();
}

__global__ void triad_kernel(float *a, const float *b, const float *c, unsigned n) {
  if (unsigned i = global_id(); i < n)
    a[i] = b[i] + 3 * c[i];
}

void triad(unsigned n) {
  float *a = allocate<float>(n), *b = random<float>(n, 1, 1), *c = random<float>(n, 2, 1);
  measure(a, n, [&] { triad_kernel<<<groups_for(n), group_size>>>(a, b, c, n); });
}

static __device__ void store_group_sum(float sum, float *totals) {
  __shared__ float sums[group_size];
  sums[threadIdx.x] = sum;
  for (unsigned half = group_size / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    totals[blockIdx.x] = sums[0];
}

__global__ void dot_kernel(float *totals, const float *a, const float *b, unsigned n) {
  float sum = 0;
  for (unsigned i = global_id(); i < n; i += dot_groups * group_size)
    sum += a[i] * b[i];
  store_group_sum(sum, totals);
}

__global__ void fold_kernel(float *total, const float *totals) {
  float sum = 0;
  for (unsigned i = threadIdx.x; i < dot_groups; i += group_size)
    sum += totals[i];
  store_group_sum(sum, total);
}

void dot(unsigned n) {
  float *a = random<float>(n, 1, 1), *b = random<float>(n, 2, 1);
  float *totals = allocate<float>(dot_groups), *total = allocate<float>(1);
  measure(total, 1, [&] {
    dot_kernel<<<dot_groups, group_size>>>(totals, a, b, n);
    fold_kernel<<<1, group_size>>>(total, totals);
  });
}

__global__ void naive_kernel(float *c, const float *a, const float *b, unsigned n) {
  unsigned row = global_row(), column = global_id();
  float sum = 0;
  for (unsigned k = 0; k < n; k++)
    sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

void naive_product(unsigned n) {
  float *a = random<float>(n * n, 1, 1), *b = random<float>(n * n, 2, 1), *c = allocate<float>(n * n);
  measure(c, n * n, [&] { naive_kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(c, a, b, n); });
}

__global__ void tiled_kernel(float *c, const float *a, const float *b, unsigned n) {
  __shared__ float left[tile * tile], right[tile * tile];
  unsigned row = global_row(), column = global_id(), y = threadIdx.y, x = threadIdx.x;
  float sum = 0;
  for (unsigned start = 0; start < n; start += tile) {
    left[y * tile + x] = a[row * n + start + x];
    right[y * tile + x] = b[(start + y) * n + column];
    __syncthreads();
    for (unsigned k = 0; k < tile; k++)
      sum += left[y * tile + k] * right[k * tile + x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

void tiled_product(unsigned n) {
  float *a = random<float>(n * n, 1, 1), *b = random<float>(n * n, 2, 1), *c = allocate<float>(n * n);
  measure(c, n * n, [&] { tiled_kernel<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(c, a, b, n); });
}

__global__ void stencil_kernel(float *out, const float *in, unsigned n) {
  unsigned row = global_row(), column = global_id(), pitch = n + 2, centre = (row + 1) * pitch + column + 1;
  float around = in[centre - pitch] + in[centre - 1] + in[centre + 1] + in[centre + pitch];
  out[row * n + column] = 0.5f * in[centre] + 0.125f * around;
}

void stencil(unsigned n) {
  float *in = random<float>((n + 2) * (n + 2), 1, 1), *out = allocate<float>(n * n);
  measure(out, n * n, [&] { stencil_kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(out, in, n); });
}

__global__ void clear_kernel(unsigned *bins) { bins[threadIdx.x] = 0; }

__global__ void histogram_kernel(unsigned *bins, const unsigned *values, unsigned n) {
  __shared__ unsigned counts[group_size];
  counts[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = global_id(); i < n; i += n / 64)
    atomicAdd(&counts[values[i]], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

void histogram(unsigned n) {
  unsigned *values = random<unsigned>(n, 1, group_size), *bins = allocate<unsigned>(group_size);
  measure(bins, group_size, [&] {
    clear_kernel<<<1, group_size>>>(bins);
    histogram_kernel<<<groups_for(n / 64), group_size>>>(bins, values, n);
  });
}

__global__ void scan_kernel(const unsigned *in, unsigned *out, unsigned *totals, unsigned n) {
  __shared__ unsigned sums[group_size];
  unsigned me = threadIdx.x, i = global_id(), sum = i < n ? in[i] : 0;
  for (unsigned step = 1; step < group_size; step *= 2) {
    sums[me] = sum;
    __syncthreads();
    if (me >= step)
      sum += sums[me - step];
    __syncthreads();
  }
  if (i < n)
    out[i] = sum;
  if (me == group_size - 1)
    totals[blockIdx.x] = sum;
}

__global__ void carry_kernel(unsigned *out, const unsigned *totals, unsigned n) {
  if (unsigned i = global_id(); i + group_size < n)
    out[i + group_size] += totals[i / group_size];
}

void scan_level(const unsigned *in, unsigned *out, unsigned *totals, unsigned n) {
  unsigned groups = groups_for(n);
  scan_kernel<<<groups, group_size>>>(in, out, totals, n);
  if (groups == 1)
    return;
  scan_level(totals, totals, totals + groups, groups);
  carry_kernel<<<groups - 1, group_size>>>(out, totals, n);
}

void scan(unsigned n) {
  unsigned *in = random<unsigned>(n, 1, 16), *out = allocate<unsigned>(n), *totals = allocate<unsigned>(n / 128 + 8);
  measure(out, n, [&] { scan_level(in, out, totals, n); });
}

__global__ void n_body_kernel(float *pull, const float4 *bodies, unsigned n) {
  float4 me = bodies[global_id()];
  float ax = 0, ay = 0, az = 0;
  for (unsigned j = 0; j < n; j++) {
    float4 other = bodies[j];
    float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
    float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
    float strength = other.w * inverse * inverse * inverse;
    ax += dx * strength;
    ay += dy * strength;
    az += dz * strength;
  }
  pull[global_id()] = ax * ax + ay * ay + az * az;
}

void n_body(unsigned n) {
  auto *bodies = reinterpret_cast<float4 *>(random<float>(4 * n, 1, 1));
  float *pull = allocate<float>(n);
  measure(pull, n, [&] { n_body_kernel<<<groups_for(n), group_size>>>(pull, bodies, n); });
}

__global__ void mandelbrot_kernel(unsigned *steps, unsigned n, float pixel) {
  unsigned row = global_row(), column = global_id(), count = 0;
  float re = column * pixel - 2, im = row * pixel - 1.5f, x = 0, y = 0;
  for (; count < 256 && x * x + y * y <= 4; count++) {
    float next = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next;
  }
  steps[row * n + column] = count;
}

void mandelbrot(unsigned n) {
  unsigned *steps = allocate<unsigned>(n * n);
  measure(steps, n * n, [&] { mandelbrot_kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(steps, n, 3.0f / n); });
}

int main(int argc, char **argv) {
  const std::map<std::string, void (*)(unsigned)> kernels{
      {"triad", triad},     {"dot", dot},   {"naive-product", naive_product}, {"tiled-product", tiled_product},
      {"stencil", stencil}, {"scan", scan}, {"histogram", histogram},         {"n-body", n_body},
      {"mandelbrot", mandelbrot}};
  launches = std::stoi(argv[1]);
  for (int i = 2; i + 1 < argc; i += 2) {
    std::printf("%s ", argv[i]);
    kernels.at(argv[i])(std::stoul(argv[i + 1]));
  }
}
