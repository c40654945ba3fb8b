// Reduced from a generated kernel.
#include "harness.hpp"

namespace reduced {
  struct Record1 {
    double m0;
    double m1[2];
    i64 m2[3];
    u32 m3;
  };

  void launch(sycl::handler &handler, void **memory) {
    Record1 *home17 = static_cast<Record1 *>(memory[0]);
    Record1 *home19 = static_cast<Record1 *>(memory[1]);
    Record1 *home21 = static_cast<Record1 *>(memory[2]);
    sycl::local_accessor<Record1> tile20(48, handler);
    sycl::local_accessor<Record1> tile22(48, handler);
    handler.parallel_for<class Reduced>(sycl::nd_range<3>(sycl::range<3>(6, 4, 8), sycl::range<3>(3, 4, 4)), [=](sycl::nd_item<3> item) [[sycl::reqd_sub_group_size(32)]] {
      u32 size = item.get_group().get_local_linear_range();
      u32 rank = item.get_local_linear_id();
      u32 own = item.get_group_linear_id() * size + rank;
      u32 lanes = item.get_sub_group().get_local_linear_range();
      Record1 v18 = home17[own];
      tile20[rank] = home19[own];
      tile22[rank] = home21[own];
      u64 round27 = {};
      u16 t28 = {};
      tile20[rank].m3 ^= u32(0x2);
      round27 = u64(3u);
      while (round27-- > 0) {
        t28 = u16(sycl::fabs(tame(v18.m0)) * double(0x1p-1));
        t28 = sycl::select_from_group(item.get_sub_group(), t28, 40u % lanes);
        v18.m2[(size % 3)] = i64(t28);
        tile20[rank].m0 = tame(double(-7252.2));
        tile22[rank].m3 += u32(0x60cafb87);
      }
      home17[own] = v18;
      home19[own] = tile20[rank];
      home21[own] = tile22[rank];
    });
  }

  struct Host : HostItem {
    Record1 *home17 = static_cast<Record1 *>(memory[0]);
    Record1 *home19 = static_cast<Record1 *>(memory[1]);
    Record1 *home21 = static_cast<Record1 *>(memory[2]);
    static inline Record1 tile20[48];
    static inline Record1 tile22[48];
    u32 size;
    u32 rank;
    u32 own;
    u32 lanes;
    Record1 v18;
    u64 round27;
    u16 t28;

    void run() override {
      RESUME(29);
      size = item.get_group().get_local_linear_range();
      rank = item.get_local_linear_id();
      own = item.get_group_linear_id() * size + rank;
      lanes = item.get_sub_group().get_local_linear_range();
      v18 = home17[own];
      tile20[rank] = home19[own];
      tile22[rank] = home21[own];
      round27 = {};
      t28 = {};
      tile20[rank].m3 ^= u32(0x2);
      round27 = u64(3u);
      while (round27-- > 0) {
        t28 = u16(sycl::fabs(tame(v18.m0)) * double(0x1p-1));
        offer(t28);
        WAIT(item.get_sub_group(), 29);
        t28 = select_from_group(item.get_sub_group(), t28, 40u % lanes);
        v18.m2[(size % 3)] = i64(t28);
        tile20[rank].m0 = tame(double(-7252.2));
        tile22[rank].m3 += u32(0x60cafb87);
      }
      home17[own] = v18;
      home19[own] = tile20[rank];
      home21[own] = tile22[rank];
    }
  };

  const Region regions[] = {
    {"home17", "ddd8884....", sizeof(Record1), 192, false},
    {"home19", "ddd8884....", sizeof(Record1), 192, false},
    {"home21", "ddd8884....", sizeof(Record1), 192, false},
    {},
  };
  const Kernel kernel{"reduced", 3376, {3, {6, 4, 8}, {3, 4, 4}, 32}, regions, launch, create<Host>};
}

int main(int argc, char **argv) {
  return check_all(argc, argv, {&reduced::kernel});
}
