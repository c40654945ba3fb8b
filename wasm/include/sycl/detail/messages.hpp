// How kernels print and fail. They append raw values to the launch's message buffer, and the host formats them.
//
// A record is a word for its kind and channel, a word for the work-item's linear id, and its payload. The host sorts
// out each work-item's text and manipulators, so a work-item keeps no state. The buffer ends with room for one
// failure, which text can therefore never crowd out.
#pragma once

#include <sycl/detail/work_item.hpp>

#include <type_traits>

namespace sycl::detail::messages {

enum class kind : unsigned char {
  end, // Where the first record that did not fit would have been.
  boolean,
  character,
  int32,
  uint32,
  int64,
  uint64,
  float32,
  float64,
  pointer,
  literal, // The address of a constant string, which the host can read.
  text,    // Any other string: its address, its length and its characters.
  manipulator,
  precision,
  width,
  print, // The channel's last value is a printf format, and those before it are its arguments.
};

inline constexpr unsigned header_words = 2;
inline constexpr unsigned channel_shift = 8;

// Each sycl::stream has a channel above this one.
inline constexpr unsigned printf_channel = 0;

enum class failure_kind : unsigned { assertion, abort, trap };

struct failure {
  failure_kind kind;
  const char *file;
  int line;
  int column;
  const char *function;
  const char *expression;
  std::size_t global_id[3];
};

// Set in `used` by the work-item that wrote the failure.
inline constexpr unsigned failed_flag = 1u << 31;

// A record that does not fit is still written, into this many spare bytes before the failure. Printing then needs no
// branch, which keeps shaders quick to compile.
inline constexpr unsigned spare_bytes = 4 * (header_words + 2);

inline unsigned failure_offset(const __syclpad_message_buffer *buffer) { return buffer->capacity - sizeof(failure); }
inline unsigned room_for_records(const __syclpad_message_buffer *buffer) {
  return failure_offset(buffer) - spare_bytes;
}

template <typename T, typename Buffer> T *at_offset(Buffer *buffer, unsigned offset) {
  using byte = std::conditional_t<std::is_const_v<Buffer>, const char, char>;
  return reinterpret_cast<T *>(reinterpret_cast<byte *>(buffer + 1) + offset);
}

// Two words of the payload may be written even if it does not fit.
struct reservation {
  unsigned *payload;
  bool fits;
};

inline reservation append(kind type, unsigned channel, unsigned payload_words) {
  __syclpad_message_buffer *buffer = __syclpad_messages();
  const unsigned room = room_for_records(buffer), bytes = 4 * (header_words + payload_words);
  // Once the buffer is full, `used` must stop growing before it reaches the flag.
  const bool full = (__atomic_load_n(&buffer->used, __ATOMIC_RELAXED) & ~failed_flag) > room;
  const unsigned offset = __atomic_fetch_add(&buffer->used, full ? 0 : bytes, __ATOMIC_RELAXED) & ~failed_flag;
  const bool fits = offset + bytes <= room;
  unsigned *record = at_offset<unsigned>(buffer, offset < room ? offset : room);
  record[0] = static_cast<unsigned>(fits ? type : kind::end) | channel << channel_shift;
  record[1] = work_item::global_linear_id();
  return {record + header_words, fits};
}

inline void put_word(kind type, unsigned channel, unsigned word) { *append(type, channel, 1).payload = word; }

inline void put_two_words(kind type, unsigned channel, unsigned long long bits) {
  unsigned *payload = append(type, channel, 2).payload;
  payload[0] = static_cast<unsigned>(bits);
  payload[1] = static_cast<unsigned>(bits >> 32);
}

inline void put_address(kind type, unsigned channel, const volatile void *address) {
  put_word(type, channel, reinterpret_cast<std::size_t>(address));
}

inline void put_text(unsigned channel, const char *text) {
  unsigned length = 0;
  while (text[length] != '\0')
    ++length;
  const auto [payload, fits] = append(kind::text, channel, 2 + (length + 3) / 4);
  payload[0] = reinterpret_cast<std::size_t>(text);
  payload[1] = length;
  // Whole words, since a GPU may have no cheap way to store a byte.
  unsigned word = 0;
#pragma nounroll
  for (unsigned i = 0; fits && i < length; ++i) {
    word = (i % 4 == 0 ? 0 : word) | static_cast<unsigned>(static_cast<unsigned char>(text[i])) << i % 4 * 8;
    payload[2 + i / 4] = word;
  }
}

template <typename T> void put_number(unsigned channel, T value) {
  if constexpr (std::is_same_v<T, float>)
    put_word(kind::float32, channel, __builtin_bit_cast(unsigned, value));
  else if constexpr (std::is_same_v<T, double>)
    put_two_words(kind::float64, channel, __builtin_bit_cast(unsigned long long, value));
  else if constexpr (sizeof(T) == 8)
    put_two_words(std::is_signed_v<T> ? kind::int64 : kind::uint64, channel, value);
  else
    put_word(std::is_signed_v<T> ? kind::int32 : kind::uint32, channel, value);
}

// Only the first failure of a launch is kept.
[[noreturn]] inline void fail(failure_kind kind, const char *file, int line, int column, const char *function = nullptr,
                              const char *expression = nullptr) {
  __syclpad_message_buffer *buffer = __syclpad_messages();
  if (!(__atomic_fetch_or(&buffer->used, failed_flag, __ATOMIC_RELAXED) & failed_flag)) {
    *at_offset<failure>(buffer, failure_offset(buffer)) = {
        kind,
        file,
        line,
        column,
        function,
        expression,
        {__syclpad_global_id(0), __syclpad_global_id(1), __syclpad_global_id(2)}};
  }
  __syclpad_stop_item();
}

} // namespace sycl::detail::messages

// Marks the overload for a string literal, which need not be copied.
#define SYCLPAD_IF_LITERAL(text) __attribute__((enable_if(__builtin_constant_p(text), "not a string literal")))
