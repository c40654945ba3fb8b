// sycl::stream and printf print each type as DPC++ does, and a work-item's text stays together up to a flush.
#include <sycl/sycl.hpp>

#include <cstdint>
#include <cstring>
#include <limits>

using namespace sycl;
namespace experimental = ext::oneapi::experimental;

int main() {
  queue q;
  char *shared_text = malloc_shared<char>(16, q);
  std::strcpy(shared_text, "from USM");

  q.submit([&](handler &h) {
     stream out(8192, 1024, h);
     h.parallel_for(nd_range<2>({1, 1}, {1, 1}), [=](nd_item<2> it) {
       char private_text[] = "private ?";
       private_text[8] = '0' + it.get_local_range(0);
       out << shared_text << ", " << private_text << ", " << true << ' ' << std::uint8_t{65} << ' ' << short{-3}
           << endl;
       out << 1.0f << ' ' << 0.5 << ' ' << 3.14159265f << ' ' << -100.0f << ' ' << 0.001f << ' ' << half(1.5f) << ' '
           << -std::numeric_limits<float>::infinity() << setprecision(2) << ' ' << 2.71828f << endl;
       out << hex << 255 << ' ' << -1 << ' ' << showbase << 255 << ' ' << oct << 8 << dec << noshowbase << ' '
           << showpos << 5 << noshowpos << '|' << setw(5) << 42 << '|' << 1.5f << setw(0) << endl;
       out << id(3) << ' ' << range(1, 2, 3) << ' ' << float2(1.5f, 2) << ' ' << int4(1, 2, 3, 4).swizzle<3, 0>()
           << '\n';
       out << it << '\n' << it.get_group() << '\n' << it.get_nd_range() << '\n';
     });
   }).wait();

  q.submit([&](handler &h) {
     stream out(8192, 128, h);
     h.parallel_for(nd_range<1>(3, 3), [=](nd_item<1> it) {
       out << "before the barrier, ";
       group_barrier(it.get_group());
       out << "and after it" << endl;
     });
   }).wait();

  q.single_task([] {
     experimental::printf("%d|%5.2f|%-4s|%c|%lu|%lld|%#x|%e|%g|%%\n", -1, 2.5f, "ab", 'c', std::size_t{3},
                          -40000000000LL, 255, 1.5, 0.1);
   }).wait();
  experimental::printf("%s %d\n", "on the host", 1);
  sycl::free(shared_text, q);
}
