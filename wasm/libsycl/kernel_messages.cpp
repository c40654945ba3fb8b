// Prints what a launch left in its message buffer. sycl/detail/messages.hpp describes the records.
#include "message_value.hpp"

#include <sycl/detail/command_group.hpp>

#include <cstdlib>
#include <map>

namespace sycl::detail {
namespace messages {
namespace {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

// What one work-item has sent on one channel and not yet flushed.
class pending_output {
public:
  void add_to_stream(const value &next) {
    text_ += format_.apply(next);
    const auto manipulator = static_cast<stream_manipulator>(next.bits);
    if (next.type == kind::manipulator && (manipulator == endl || manipulator == sycl::flush))
      flush();
  }

  void add_to_printf(const value &next) {
    if (next.type != kind::print)
      return arguments_.push_back(next);
    const std::string_view format = arguments_.back().text;
    arguments_.pop_back();
    print(printf_text(format, arguments_));
    arguments_.clear();
  }

  void flush() {
    print(text_);
    text_.clear();
  }

private:
  stream_format format_;
  std::string text_;
  std::vector<value> arguments_;
};

// Moves `payload` past it.
value read_value(kind type, const unsigned *&payload) {
  value next{type, *payload++, {}};
  if (type == kind::int64 || type == kind::uint64 || type == kind::float64) {
    next.bits |= static_cast<unsigned long long>(*payload++) << 32;
  } else if (type == kind::literal) {
    next.text = reinterpret_cast<const char *>(static_cast<std::size_t>(next.bits));
  } else if (type == kind::text) {
    const unsigned length = *payload++;
    next.text = {reinterpret_cast<const char *>(payload), length};
    payload += (length + 3) / 4;
  }
  return next;
}

void print_records(const unsigned *word, const unsigned *end) {
  std::map<std::pair<unsigned, unsigned>, pending_output> outputs;
  while (word < end && static_cast<kind>(word[0]) != kind::end) {
    const kind type = static_cast<kind>(word[0]);
    const unsigned channel = word[0] >> channel_shift;
    pending_output &output = outputs[{channel, word[1]}];
    word += header_words;
    if (channel == printf_channel)
      output.add_to_printf(read_value(type, word));
    else
      output.add_to_stream(read_value(type, word));
  }
  for (auto &[source, output] : outputs)
    output.flush();
  std::fflush(stdout);
}

// As DPC++ words a failed assertion, with the fastest dimension first.
void report(const failure &failed) {
  const std::string work_item =
      formatted("global id: [%zu,%zu,%zu]", failed.global_id[0], failed.global_id[1], failed.global_id[2]);
  switch (failed.kind) {
  case failure_kind::assertion:
    std::fprintf(stderr, "%s:%d: %s: %s Assertion `%s` failed.\n", failed.file, failed.line, failed.function,
                 work_item.c_str(), failed.expression);
    break;
  case failure_kind::abort:
    std::fprintf(stderr, "%s A kernel called abort().\n", work_item.c_str());
    break;
  case failure_kind::trap:
    std::fprintf(stderr, "%s:%d:%d: %s A kernel trapped.\n", failed.file, failed.line, failed.column,
                 work_item.c_str());
    break;
  }
}

} // namespace
} // namespace messages

void deliver_kernel_messages(const void *message_buffer) {
  using namespace messages;
  const auto *buffer = static_cast<const __syclpad_message_buffer *>(message_buffer);
  const unsigned room = room_for_records(buffer), used = buffer->used & ~failed_flag;

  print_records(at_offset<const unsigned>(buffer, 0), at_offset<const unsigned>(buffer, std::min(used, room)));
  if (used > room)
    std::fprintf(stderr,
                 "warning: a kernel printed more than its buffer holds, and the rest is lost; print less, or give a "
                 "sycl::stream a larger total size\n");
  if (buffer->used & failed_flag) {
    report(*at_offset<const failure>(buffer, failure_offset(buffer)));
    std::abort();
  }
}

} // namespace sycl::detail
