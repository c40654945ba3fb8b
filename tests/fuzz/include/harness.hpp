// Runs each kernel on the default device and on the host, from the same memory, and prints a line for it:
// `NAME ok`, `NAME differs: ...` or `NAME throws: ...`. Arguments, if there are any, name the kernels to run.
#pragma once

#include "host_item.hpp"

#include <cstdio>
#include <string>

struct Region {
  const char *name;
  // Of one element: a digit for an integer of that size, `f`, `d`, or a dot for a byte of padding.
  const char *layout;
  u32 element_bytes, count;
  bool is_zeroed;
};

struct Kernel {
  const char *name;
  u32 seed;
  Shape shape;
  const Region *regions; // Up to one without a name.
  void (*launch)(sycl::handler &, void **memory);
  HostItem *(*create)();
};

// Each region has one more element than its kernel knows of, which must stay as it is.
template <typename Visit> void for_each_value(const Region &region, Visit visit) {
  u32 offset = 0;
  for (u32 element = 0; element <= region.count; ++element)
    for (const char *kind = region.layout; *kind; ++kind) {
      const u32 bytes = *kind == '.' ? 1 : *kind == 'f' ? 4 : *kind == 'd' ? 8 : *kind - '0';
      if (*kind != '.')
        visit(*kind, offset, bytes);
      offset += bytes;
    }
  if (offset != (region.count + 1) * region.element_bytes)
    throw std::logic_error("the generator has the layout of a structure wrong");
}

// A region's values follow from its name, so that they stay the same while the reducer removes other regions.
inline void fill(const Region &region, u64 state, char *data) {
  for (const char *letter = region.name; *letter; ++letter)
    state = state * 131 + *letter;
  const auto next = [&] {
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 32;
  };
  for_each_value(region, [&](char kind, u32 offset, u32 bytes) {
    const u64 top = 1ull << (8 * bytes - 1),
              choices[] = {next(), next(), next() % 8 - 2, next() >> next() % 64, top - next() % 2};
    u64 bits = choices[next() % std::size(choices)];
    if (kind == 'f')
      bits = bits_of(tame(float(i64(bits))));
    if (kind == 'd')
      bits = bits_of(tame(double(i64(bits))));
    if (!region.is_zeroed)
      std::memcpy(data + offset, &bits, bytes);
  });
}

// Empty if there is none.
inline std::string first_difference(const Region &region, const char *device, const char *host) {
  char text[160] = "";
  for_each_value(region, [&](char, u32 offset, u32 bytes) {
    unsigned long long got = 0, expected = 0;
    std::memcpy(&got, device + offset, bytes);
    std::memcpy(&expected, host + offset, bytes);
    if (got != expected && !*text)
      std::snprintf(text, sizeof text, "byte %u of %s[%u] holds %#llx, and on the host %#llx",
                    offset % region.element_bytes, region.name, offset / region.element_bytes, got, expected);
  });
  return text;
}

inline std::string verdict(sycl::queue &queue, const Kernel &kernel) {
  std::vector<void *> device, host;
  for (const Region *region = kernel.regions; region->name; ++region) {
    const u32 bytes = (region->count + 1) * region->element_bytes;
    host.push_back(std::calloc(bytes, 1));
    fill(*region, kernel.seed, static_cast<char *>(host.back()));
    device.push_back(std::memcpy(sycl::malloc_shared(bytes, queue), host.back(), bytes));
  }
  run_on_host(kernel.shape, kernel.create, host.data());
  queue.submit([&](sycl::handler &handler) { kernel.launch(handler, device.data()); });
  queue.wait_and_throw();

  std::string difference;
  for (u32 i = 0; i < host.size(); ++i) {
    if (difference.empty())
      difference = first_difference(kernel.regions[i], static_cast<char *>(device[i]), static_cast<char *>(host[i]));
    sycl::free(device[i], queue);
    std::free(host[i]);
  }
  return difference.empty() ? "ok" : "differs: " + difference;
}

inline int check_all(int argc, char **argv, std::initializer_list<const Kernel *> kernels) {
  sycl::queue queue{[](sycl::exception_list errors) {
    for (const std::exception_ptr &error : errors)
      std::rethrow_exception(error);
  }};
  bool all_agree = true;
  for (const Kernel *kernel : kernels) {
    if (argc > 1 && std::find(argv + 1, argv + argc, std::string(kernel->name)) == argv + argc)
      continue;
    std::string said;
    try {
      said = verdict(queue, *kernel);
    } catch (const std::exception &error) {
      said = std::string("throws: ") + error.what();
    }
    std::printf("%s %s\n", kernel->name, said.c_str());
    std::fflush(stdout);
    all_agree &= said == "ok";
  }
  return all_agree ? 0 : 1;
}
