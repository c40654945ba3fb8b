// Chooses a handler. The wasm engine unwinds, and stops at every try block; the code there then asks which of its
// handlers, if any, takes the exception.
#include "exception.hpp"

#include <cstdint>
#include <cstring>

namespace syclpad::host {

// The virtual functions that libc++abi gives every type_info. In an anonymous namespace the compiler would see that
// nothing derives from it, and drop the call.
struct catching_type_info : std::type_info {
  virtual void unused1() const = 0;
  virtual void unused2() const = 0;
  virtual bool can_catch(const std::type_info *thrown, void *&adjusted) const = 0;
};

namespace {

struct table_reader {
  const std::uint8_t *position;

  std::uint8_t byte() { return *position++; }

  std::uint32_t unsigned_leb() {
    std::uint32_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const std::uint8_t part = byte();
      value |= std::uint32_t(part & 0x7f) << shift;
      if (part < 0x80)
        return value;
    }
  }

  std::int32_t signed_leb() {
    const std::uint8_t *start = position;
    const std::uint32_t value = unsigned_leb();
    const unsigned bits = 7 * unsigned(position - start);
    const bool is_negative = bits < 32 && (position[-1] & 0x40);
    return std::int32_t(is_negative ? value | ~0u << bits : value);
  }
};

constexpr std::uint8_t omitted = 0xff;

// Reads a function's language-specific data area: a header, the first action of each landing pad, the chains of
// actions, and the handlers' types, which are numbered backwards from their end. Gives 0 if no handler fits.
int select_handler(const std::uint8_t *table, std::uint32_t landing_pad, flight &thrown) {
  table_reader reader{table};
  reader.byte(); // Where landing pads start, which wasm omits.
  if (reader.byte() == omitted)
    return 0;
  const std::uint32_t types_offset = reader.unsigned_leb();
  const std::uint8_t *types_end = reader.position + types_offset;
  reader.byte(); // The encoding of the landing pads' entries, always LEB.
  const std::uint32_t actions_offset = reader.unsigned_leb();
  const std::uint8_t *actions = reader.position + actions_offset;

  std::uint32_t first_action = 0;
  for (std::uint32_t pad = 0; pad <= landing_pad; ++pad) {
    reader.unsigned_leb(); // The pad's own number.
    first_action = reader.unsigned_leb();
  }
  if (first_action == 0)
    return 0;

  for (reader.position = actions + first_action - 1;;) {
    const int handler = reader.signed_leb();
    if (handler > 0) {
      const std::type_info *type;
      std::memcpy(&type, types_end - handler * sizeof(void *), sizeof(void *));
      if (!type || catches(*type, thrown))
        return handler;
    }
    const std::uint8_t *link = reader.position;
    const int next = reader.signed_leb();
    if (next == 0)
      return 0;
    reader.position = link + next;
  }
}

} // namespace

bool catches(const std::type_info &type, flight &thrown) {
  void *adjusted = thrown.exception->object();
  if (!static_cast<const catching_type_info &>(type).can_catch(thrown.exception->type, adjusted))
    return false;
  thrown.adjusted = adjusted;
  return true;
}

} // namespace syclpad::host

extern "C" {

// LLVM's code fills in the first two fields, and reads the third.
struct landing_pad_context {
  std::uint32_t index;
  const std::uint8_t *table;
  int selector;
};

thread_local landing_pad_context __wasm_lpad_context;

int _Unwind_CallPersonality(void *thrown) noexcept {
  using namespace syclpad::host;
  landing_pad_context &context = __wasm_lpad_context;
  context.selector = select_handler(context.table, context.index, *static_cast<flight *>(thrown));
  return 0;
}
}
