// glibc's sequences, so that a program that fills its data with rand() prints what it prints on Linux.
#include <stdint.h>
#include <stdlib.h>

namespace {

// An additive lagged Fibonacci generator: each word is the sum of those 3 and 31 places back.
class lagged_fibonacci {
public:
  void seed(uint32_t value) {
    int64_t word = int32_t(value == 0 ? 1 : value);
    for (uint32_t &slot : words_) {
      slot = uint32_t(word);
      word = word * 16807 % seed_modulus;
      if (word < 0)
        word += seed_modulus;
    }
    position_ = short_lag;
    is_seeded_ = true;
    for (unsigned discarded = 0; discarded < 10 * long_lag; ++discarded)
      next();
  }

  int32_t next() {
    if (!is_seeded_)
      seed(1);
    const uint32_t sum = words_[position_] += words_[(position_ + long_lag - short_lag) % long_lag];
    position_ = (position_ + 1) % long_lag;
    return int32_t(sum >> 1);
  }

private:
  static constexpr unsigned short_lag = 3, long_lag = 31;
  static constexpr int64_t seed_modulus = 2147483647;

  uint32_t words_[long_lag];
  unsigned position_;
  bool is_seeded_;
};

lagged_fibonacci generator;

} // namespace

// Weak, because programs define functions of their own with these names.
extern "C" {

[[gnu::weak]] int rand() { return generator.next(); }
[[gnu::weak]] long random() { return generator.next(); }
[[gnu::weak]] void srand(unsigned seed) { generator.seed(seed); }
[[gnu::weak]] void srandom(unsigned seed) { generator.seed(seed); }

[[gnu::weak]] int rand_r(unsigned *state) {
  const auto take = [state](unsigned bits) {
    *state = *state * 1103515245 + 12345;
    return int(*state >> 16 & ((1u << bits) - 1));
  };
  const int high = take(11), middle = take(10), low = take(10);
  return high << 20 | middle << 10 | low;
}
}
