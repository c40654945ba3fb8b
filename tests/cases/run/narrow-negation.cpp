// The lowest value of a narrow type is its own negation, also when the result is widened again at once.
#include <sycl/sycl.hpp>

#include <cstdint>
#include <cstdio>
#include <limits>

template <class T> void negate_all(sycl::queue &queue) {
  constexpr int count = 1 << 8 * sizeof(T), forms = 8;
  T *in = sycl::malloc_shared<T>(count + 1, queue);
  auto *out = sycl::malloc_shared<std::int64_t>(count * forms, queue);
  for (int i = 0; i < count; ++i)
    in[i] = std::numeric_limits<T>::min() + i;
  in[count] = 7;

  queue.parallel_for(count, [=](sycl::id<1> i) {
    const T x = in[i], negated = -x, magnitude = x < 0 ? -x : x;
    std::int64_t *own = out + i * forms;
    own[0] = negated;
    own[1] = magnitude;
    own[2] = negated % in[count];
    own[3] = negated / in[count];
    own[4] = magnitude < in[count];
    own[5] = static_cast<float>(negated);
    own[6] = static_cast<T>(~x + 1) >> 3;
    own[7] = static_cast<T>(x * -1) * std::int64_t{in[count]};
  });
  queue.wait();

  for (int form = 0; form < forms; ++form) {
    std::uint32_t hash = 0;
    for (int i = 0; i < count; ++i)
      hash = 31 * hash + out[i * forms + form];
    std::printf("%zu bits, form %d: lowest %lld, all %u\n", 8 * sizeof(T), form, static_cast<long long>(out[form]), hash);
  }
  sycl::free(in, queue);
  sycl::free(out, queue);
}

int main() {
  sycl::queue queue;
  negate_all<std::int8_t>(queue);
  negate_all<std::int16_t>(queue);
}
