#include <fstream>
#include <iostream>
#include <sycl/sycl.hpp>

constexpr size_t width = 480, height = 270;

struct Pixel {
  unsigned char red, green, blue;
};

// The height of the water at a point, from -1 to 1.
float ripple(sycl::float2 point, sycl::float2 stone) {
  return sycl::sin(sycl::distance(point, stone) / 3);
}

int main() {
  sycl::queue queue;
  Pixel *pixels = sycl::malloc_shared<Pixel>(width * height, queue);

  sycl::range<2> shape{height, width};
  queue.parallel_for<class Pond>(shape, [=](sycl::item<2> at) {
    sycl::float2 point{float(at[1]), float(at[0])};
    float level = ripple(point, {190, 135}) + ripple(point, {290, 135});
    float light = 0.5f + level / 4;
    Pixel &pixel = pixels[at.get_linear_id()];
    pixel.red = 230 * light * light;
    pixel.green = 40 + 200 * light;
    pixel.blue = 110 + 140 * light;
  });
  queue.wait();

  // A PPM file is a line of text, and then the pixels.
  std::ofstream file{"pond.ppm", std::ios::binary};
  file << "P6 " << width << " " << height << " 255\n";
  file.write(reinterpret_cast<char *>(pixels), width * height * sizeof(Pixel));
  std::cout << "wrote pond.ppm\n";
  sycl::free(pixels, queue);
}
