#include <sycl/handler.hpp>
#include <sycl/stream.hpp>

#include <algorithm>

namespace sycl {
namespace {

// Channels come round again only after more streams than one kernel could hold.
unsigned next_channel() {
  constexpr unsigned stream_channels = (1u << (32 - detail::messages::channel_shift)) - 1;
  static unsigned streams = 0;
  return detail::messages::printf_channel + 1 + streams++ % stream_channels;
}

} // namespace

stream::stream(std::size_t total_buffer_size, std::size_t work_item_buffer_size, handler &commands,
               const property_list &)
    : channel_(next_channel()), total_size_(total_buffer_size), work_item_size_(work_item_buffer_size) {
  // At worst each character is a record of its own.
  constexpr std::size_t record_bytes = 4 * (detail::messages::header_words + 1), most_bytes = 64 << 20;
  commands.reserve_messages(std::min(total_buffer_size, most_bytes / record_bytes) * record_bytes);
}

} // namespace sycl
