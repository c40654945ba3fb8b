// What lies behind the handles of the runtime classes, and what their sources share.
#pragma once

#include "imports.hpp"

#include <sycl/context.hpp>
#include <sycl/detail/handle.hpp>

#include <algorithm>

namespace sycl::detail {

template <typename T> std::size_t index_of(const T &object) { return internals::identity(object); }
template <typename T> T from_index(std::size_t index) { return factory::make<T>(table_index{index}); }

template <typename T> bool contains(const std::vector<T> &items, const T &item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

inline std::uint64_t device_number(const device &subject, const char *name) {
  return static_cast<std::uint64_t>(runtime::device_number(index_of(subject), name));
}

inline std::string device_text(const device &subject, const char *name) {
  runtime::device_text(index_of(subject), name);
  return runtime::reply();
}

// The candidate with the highest score; a tie goes to the default order. Throws if the selector rejects them all.
device select_device(selector_ref selector, const std::vector<device> &candidates);

const async_handler &error_handler_of(const context &owner);

struct queue_state final : shared_object {
  queue_state(const context &owner, const device &target, const async_handler &on_error,
              const property_list &properties);
  ~queue_state() override;

  // Null once the queue has been destroyed.
  static queue_state *find(unsigned id);

  // Gives the errors so far to the queue's handler, or else to its context's, or else ends the program.
  void throw_asynchronous();

  const context owner;
  const device target;
  const backend source;
  const async_handler on_error;
  const property_list properties;
  const unsigned id;
  std::vector<std::exception_ptr> errors;
};

// Specialization constants in the form that find_specialization reads.
class specialization_table {
public:
  void set(std::uint32_t key, const void *value, std::size_t bytes);
  void merge(const specialization_table &other);
  bool empty() const { return words_.empty(); }
  const std::uint32_t *data() const { return empty() ? &end_ : words_.data(); }
  std::size_t byte_size() const { return std::max<std::size_t>(words_.size(), 1) * sizeof end_; }

private:
  static constexpr std::uint32_t end_ = 0;
  std::vector<std::uint32_t> words_;
};

struct bundle_contents final : shared_object {
  bundle_contents(const context &owner, std::vector<device> devices, bool holds_image)
      : owner(owner), devices(std::move(devices)), holds_image(holds_image) {}

  const context owner;
  const std::vector<device> devices;
  bool holds_image;
  specialization_table specializations;
};

struct command_state {
  explicit command_state(const handle &queue);

  // What each local accessor of this command carries, and other kernel arguments hardly will.
  unsigned local_mark() const { return 0x9e3779b9u * (id + 0x5ca1ab1e); }

  const handle queue;
  const unsigned id;
  bool has_action = false;
  bool is_submitted = false;
  bool uses_bundle = false;
  std::size_t local_bytes = 0;
  std::size_t message_bytes = 0;
  handle host_task;
  handle retained;
  specialization_table specializations;
  // Where kernels read the table from.
  void *device_table = nullptr;
  std::size_t device_table_bytes = 0;
};

} // namespace sycl::detail
