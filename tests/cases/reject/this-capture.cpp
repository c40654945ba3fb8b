#include <sycl/sycl.hpp>

struct Scaler {
  int *values;
  int factor = 3;

  void by_default(sycl::queue &q) {
    q.parallel_for(4, [=](auto i) {
      const int offset = 1;
      values[i] *= factor + offset; // expect: this-capture
    });
  }

  // These are all allowed.
  void by_name(sycl::queue &q) {
    q.submit([&](sycl::handler &h) { h.single_task([this] { values[0] = factor; }); });
  }
  void by_copy(sycl::queue &q) {
    q.single_task([=, *this] { values[0] = factor; });
  }
  void by_local(sycl::queue &q) {
    int *const own = values;
    q.single_task([=] { own[0] = 1; });
  }
  void operator()() const {
    [&] { values[0] = factor; }();
  }
};

int main() {
  sycl::queue q;
  Scaler *scaler = new (sycl::malloc_shared<Scaler>(1, q)) Scaler{sycl::malloc_shared<int>(4, q)};
  scaler->by_name(q);
  scaler->by_copy(q);
  scaler->by_local(q);
  q.single_task(*scaler);
  scaler->by_default(q);
}
