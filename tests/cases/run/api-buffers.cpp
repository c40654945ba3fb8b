// Every way to make a buffer and an accessor, and where the data ends up.
#include <sycl/sycl.hpp>

#include <list>
#include <numeric>
#include <unordered_set>
using namespace sycl;

template <typename Range> void show(const char *label, const Range &values) {
  std::cout << label << ":";
  for (auto value : values)
    std::cout << " " << value;
  std::cout << "\n";
}

template <typename Action> void refused(const char *label, errc expected, Action action) {
  try {
    action();
    std::cout << label << ": accepted\n";
  } catch (const exception &error) {
    std::cout << label << ": " << (error.code() == expected ? "refused" : error.what()) << "\n";
  }
}

void add(queue &q, buffer<int> &data, int amount) {
  q.submit([&](handler &h) {
    accessor a{data, h};
    h.parallel_for(a.get_range(), [=](id<1> i) { a[i] += amount; });
  });
}

void sources_and_destinations(queue &q) {
  std::vector<int> late(3), kept{1, 2, 3}, elsewhere(3);
  std::list<int> scattered(3);
  const int constant[] = {7, 8, 9};
  std::list<int> linked{4, 5, 6};
  std::shared_ptr<int[]> shared(new int[3]{10, 20, 30});
  {
    buffer from_container{late};
    buffer from_const{constant, range{3}};
    buffer from_iterators{linked.begin(), linked.end()};
    buffer<int> from_shared{shared, range{3}};
    buffer<int> no_write_back{kept.begin(), kept.end()};
    from_const.set_final_data(elsewhere.data());
    from_iterators.set_final_data(scattered.begin());
    no_write_back.set_final_data(nullptr);
    for (buffer<int> *each : {&from_container, &from_const, &from_iterators, &from_shared, &no_write_back})
      add(q, *each, 100);
  }
  show("container", late);
  show("const source", constant);
  show("final pointer", elsewhere);
  show("final iterator", scattered);
  show("list", linked);
  show("shared_ptr", std::vector<int>(shared.get(), shared.get() + 3));
  show("kept", kept);
}

void boxes(queue &q) {
  std::vector<int> cells(4 * 5 * 3);
  std::iota(cells.begin(), cells.end(), 0);
  buffer<int, 3> cube{cells.data(), range{4, 5, 3}};
  buffer<int, 2> sheet{range{3, 4}};
  const int stamp[] = {-1, -2, -3, -4};
  int out[8];

  q.submit([&](handler &h) { h.fill(accessor{sheet, h, write_only}, 0); });
  q.submit([&](handler &h) { h.copy(stamp, accessor{sheet, h, range{2, 2}, id{1, 2}, write_only}); });
  q.submit([&](handler &h) {
    h.copy(accessor{cube, h, range{2, 1, 2}, id{1, 3, 1}, read_only}, accessor{sheet, h, range{2, 2}, write_only});
  });
  q.submit([&](handler &h) {
    accessor box{cube, h, range{2, 2, 2}, id{2, 1, 1}};
    h.single_task([=] {
      for (int &cell : box)
        cell = -cell;
      box[1][1][0] = box[id{0, 0, 1}] + box.get_multi_ptr<access::decorated::no>()[1];
    });
  });
  q.submit([&](handler &h) { h.copy(accessor{cube, h, range{2, 2, 2}, id{2, 1, 1}, read_only}, out); }).wait();
  show("box", out);
  show("sheet", host_accessor{sheet, read_only});
  host_accessor column{sheet, range{3, 1}, id{0, 3}, read_only};
  show("column, reversed", std::vector<int>(column.rbegin(), column.rend()));
}

void views(queue &q) {
  std::vector<int> words(256, 1);
  buffer<int> whole{words};
  buffer<int> low{whole, id{0}, range{128}}, high{whole, id{128}, range{128}};
  add(q, low, 1);
  add(q, high, 2);
  add(q, whole, 10);
  auto bytes = whole.reinterpret<unsigned char>();
  auto grid = whole.reinterpret<int, 2>(range{2, 128});
  const int second = bytes.get_host_access(read_only)[4];
  std::cout << "views: " << second << " " << grid.get_host_access()[1][5] << " "
            << bytes.size() << " " << high.is_sub_buffer() << whole.is_sub_buffer() << "\n";

  accessor placeholder{high};
  q.submit([&](handler &h) {
    h.require(placeholder);
    accessor<int, 0> first{low, h};
    h.single_task([=] { first = placeholder[0] + 30; });
  });
  q.submit([&](handler &h) { h.update_host(accessor{whole, h, read_only}); }).wait();
  std::cout << "after update_host: " << words[0] << ", placeholder " << placeholder.is_placeholder() << "\n";
  std::cout << "host accessor uses the host's memory: " << (&host_accessor{whole}[3] == &words[3]) << "\n";
  std::cout << "distinct: " << std::unordered_set<buffer<int>>{whole, buffer<int>{range{1}}, whole}.size() << "\n";

  refused("sub-buffer past the end", errc::invalid, [&] { buffer<int>{whole, id{128}, range{129}}; });
  refused("sub-buffer with gaps", errc::invalid, [&] { buffer<int, 2>{grid, id{0, 0}, range{2, 64}}; });
  refused("reinterpret to another size", errc::invalid, [&] { whole.reinterpret<int, 1>(range{255}); });
  refused("no_init on a reader", errc::invalid, [&] { host_accessor{whole, read_only, no_init}; });
  refused("missing property", errc::invalid, [&] { whole.get_property<property::buffer::use_host_ptr>(); });
  refused("unbound placeholder", errc::kernel_argument, [&] { q.single_task([=] { placeholder[0] = 1; }); });
  refused("local accessor over a range", errc::kernel_argument, [&] {
    q.submit([&](handler &h) {
      local_accessor<int> scratch{4, h};
      accessor out{whole, h};
      h.parallel_for(4, [=](id<1> i) { out[i] = scratch[i]; });
    });
  });
}

void held_back(queue &q) {
  buffer<int> data{range{2}};
  {
    host_accessor first{data};
    first[0] = 1;
    add(q, data, 5);
    first[1] = 2;
  }
  show("after a host accessor", data.get_host_access());
}

int main() {
  queue q;
  sources_and_destinations(q);
  boxes(q);
  views(q);
  held_back(q);
}
