#include <any>
#include <bitset>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <locale>
#include <map>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <regex>
#include <sstream>
#include <string>
#include <thread>
#include <variant>
#include <vector>

template <typename Expected, typename Action> void expect(const char *name, Action action) {
  try {
    action();
    std::printf("%s: nothing thrown\n", name);
  } catch (const Expected &) {
    std::printf("%s: thrown\n", name);
  }
}
#define EXPECT(type, ...) expect<type>(#__VA_ARGS__, [&] { (void)(__VA_ARGS__); })

struct Base {
  virtual ~Base() = default;
};
struct Derived : Base {};
struct Facet : std::locale::facet {
  static inline std::locale::id id;
};
struct Full : std::streambuf {};

void *volatile sink;
volatile std::size_t huge = std::size_t(-1) - 100000;
volatile int negative = -1;
Base *no_base;

int main() {
  namespace fs = std::filesystem;
  std::string text = "abc";
  Base base;
  std::vector<int> numbers;
  EXPECT(std::invalid_argument, std::stoi("x"));
  EXPECT(std::invalid_argument, std::stod(L"x"));
  EXPECT(std::out_of_range, std::stoi("99999999999"));
  EXPECT(std::out_of_range, std::stoull("99999999999999999999999"));
  EXPECT(std::out_of_range, std::stof("1e99"));
  EXPECT(std::out_of_range, text = text.substr(4));
  EXPECT(std::out_of_range, text.at(3) = 0);
  EXPECT(std::out_of_range, text.insert(9, "x"));
  EXPECT(std::out_of_range, text.replace(9, 1, "x"));
  EXPECT(std::out_of_range, numbers.at(0) = 0);
  EXPECT(std::out_of_range, std::map<int, int>().at(0) = 0);
  EXPECT(std::length_error, text.append(text.max_size(), 'x'));
  EXPECT(std::length_error, numbers.reserve(huge));
  EXPECT(std::invalid_argument, std::bitset<4>("12"));
  EXPECT(std::bad_alloc, sink = operator new(huge));
  EXPECT(std::bad_alloc, sink = operator new[](huge, std::align_val_t(64)));
  EXPECT(std::bad_alloc, sink = operator new(huge, std::nothrow));
  EXPECT(std::bad_alloc, sink = new int[negative]);
  EXPECT(std::bad_alloc, sink = std::pmr::null_memory_resource()->allocate(1));
  EXPECT(std::bad_cast, sink = &dynamic_cast<Derived &>(base));
  EXPECT(std::bad_cast, std::use_facet<Facet>(std::locale()));
  EXPECT(std::bad_typeid, std::puts(typeid(*no_base).name()));
  EXPECT(std::bad_function_call, std::function<void()>()());
  EXPECT(std::bad_optional_access, std::optional<int>().value());
  EXPECT(std::bad_variant_access, std::get<1>(std::variant<int, char>()));
  EXPECT(std::bad_any_cast, std::any_cast<int>(std::any()));
  EXPECT(std::bad_weak_ptr, std::shared_ptr<int>{std::weak_ptr<int>()});
  EXPECT(std::regex_error, throw std::regex_error(std::regex_constants::error_paren));
  EXPECT(std::runtime_error, std::locale(static_cast<const char *>(nullptr)));
  EXPECT(std::system_error, std::thread().join());
  EXPECT(std::system_error, std::unique_lock<std::mutex>().lock());

  std::ifstream file;
  std::istringstream input("x");
  Full full;
  std::ostream output(&full);
  int number;
  file.exceptions(std::ios::failbit), input.exceptions(std::ios::failbit), output.exceptions(std::ios::badbit);
  EXPECT(std::ios_base::failure, file.open("absent"));
  EXPECT(std::ios_base::failure, input >> number);
  EXPECT(std::ios_base::failure, output << "text");

  try {
    fs::rename("absent", "other");
  } catch (const fs::filesystem_error &error) {
    const bool is_absent = error.code() == std::errc::no_such_file_or_directory;
    std::printf("%s, %s: %d\n", error.path1().c_str(), error.path2().c_str(), is_absent);
  }
  EXPECT(fs::filesystem_error, fs::file_size("absent"));
  EXPECT(fs::filesystem_error, fs::directory_iterator{"absent"});

  std::promise<void> promise;
  promise.set_value();
  try {
    promise.set_value();
  } catch (const std::future_error &error) {
    std::printf("satisfied: %d\n", error.code() == std::future_errc::promise_already_satisfied);
  }
  EXPECT(int, std::async([] { throw 1; }).get());

  std::once_flag once;
  for (int attempt = 0; attempt < 3; ++attempt)
    EXPECT(int, std::call_once(once, [&] { attempt == 1 ? void() : throw attempt; }));
}
