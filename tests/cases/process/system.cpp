// Uses the part of the system that its first argument names.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <unistd.h>

namespace fs = std::filesystem;

void files() {
  std::cout << std::ifstream("data/in.txt").rdbuf() << fs::file_size("./data/../data/in.txt") << '\n';
  std::cout << fs::create_directory("out") << fs::create_directory("out") << fs::exists("absent") << '\n';
  std::ofstream("out/new.txt") << "a longer first version";
  std::ofstream("out/new.txt") << "new";
  std::ofstream("log.txt", std::ios::app) << "two\n";
  std::ofstream("/tmp/scratch") << "not kept";
  std::cout << std::ifstream("/tmp/scratch").rdbuf() << '\n';
  for (const auto &entry : fs::directory_iterator("data"))
    std::cout << entry.path().string() << '\n';
}

void high_addresses() {
  void *volatile ballast;
  for (int count = 0; count < 7; ++count)
    ballast = std::malloc(512 << 20);
  char *high = static_cast<char *>(std::malloc(100 << 20));
  std::printf("%d\n", ballast && reinterpret_cast<std::uintptr_t>(high) > 3u << 30);
  const ssize_t count = read(STDIN_FILENO, high, 100);
  std::ofstream(high) << "named up there";
  write(STDOUT_FILENO, high, count);
}

int main(int argc, char **argv) {
  const std::string mode = argv[1];
  if (mode == "arguments") {
    std::for_each(argv, argv + argc, [](const char *argument) { std::cout << '[' << argument << ']'; });
    std::cerr << std::getenv("GREETING");
  } else if (mode == "sum") {
    long long sum = 0;
    std::cout << "Numbers: ";
    for (int number; std::scanf("%d", &number) == 1;)
      sum += number;
    std::cout << sum;
  } else if (mode == "files") {
    files();
  } else if (mode == "outside") {
    std::cout << std::ifstream("../Images/in.txt").is_open() << std::ifstream("../beside.txt").is_open()
              << std::ofstream("../beside.txt").is_open() << std::ifstream("../../far.txt").is_open()
              << std::ifstream("absent.txt").is_open();
    std::cout << std::ifstream("near").is_open() << std::ifstream("file").is_open() << std::ofstream("file").is_open()
              << std::ifstream("folder/beside.txt").is_open();
  } else if (mode == "long-file") {
    std::ofstream file("long");
    for (;;)
      file.seekp(600 << 20, std::ios::cur).put('x').flush(); // long-file
  } else if (mode == "many-files") {
    for (unsigned number = 0;; ++number)
      std::ofstream(std::to_string(number)) << number; // many-files
  } else if (mode == "high") {
    high_addresses();
  } else if (mode == "spin") {
    std::puts("spinning");
    for (volatile bool forever = true; forever;) {
    }
  } else {
    for (unsigned line = 0;; ++line)
      std::fprintf(line % 1000 == 0 ? stderr : stdout, "%u\n", line); // print
  }
}
