// Asks the system what a C++ program can. posix.out is what it prints on Linux, with pipes for its standard streams.
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <poll.h>
#include <string>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;

#define SHOW(expression) std::printf("%s: %lld\n", #expression, static_cast<long long>(expression))
#define FAILS(call, code) std::printf("%s fails with %s: %d\n", #call, #code, (call) == -1 && errno == code)

char bytes[16];
struct stat status;

void descriptors() {
  std::ofstream("a") << "abcdef";
  const int reading = open("a", O_RDONLY), writing = open("a", O_WRONLY);
  FAILS(write(reading, "x", 1), EBADF);
  FAILS(read(writing, bytes, 1), EBADF);
  SHOW((fcntl(reading, F_GETFL) & O_ACCMODE) == O_RDONLY);
  SHOW(fcntl(writing, F_SETFL, O_APPEND));
  SHOW(write(writing, "gh", 2));
  SHOW(lseek(writing, 0, SEEK_CUR));
  SHOW(pread(reading, bytes, 16, 5));
  FAILS(lseek(reading, -1, SEEK_SET), EINVAL);
  SHOW(ftruncate(writing, 2) + ftruncate(writing, 4));
  SHOW(unlink("a"));
  SHOW(read(reading, bytes, 16) == 4 && bytes[1] == 'b' && bytes[2] == 0);
  SHOW(close(writing) + close(reading));
  FAILS(close(reading), EBADF);
  SHOW(open(".", O_RDONLY) == reading);
  FAILS(read(reading, bytes, 1), EISDIR);
  FAILS(shutdown(reading, SHUT_RD), ENOTSOCK);
}

void paths() {
  fs::create_directories("d/e");
  std::ofstream("d/f") << "text";
  SHOW(access("d/f", R_OK | W_OK));
  FAILS(open("d", O_WRONLY), EISDIR);
  FAILS(open("d/f/", O_RDONLY), ENOTDIR);
  FAILS(open("d/f/../f", O_RDONLY), ENOTDIR);
  FAILS(open("d/absent/../f", O_RDONLY), ENOENT);
  FAILS(open("d/f", O_WRONLY | O_CREAT | O_EXCL, 0644), EEXIST);
  FAILS(open("d/new/", O_WRONLY | O_CREAT, 0644), EISDIR);
  FAILS(open(std::string(300, 'n').c_str(), O_WRONLY | O_CREAT, 0644), ENAMETOOLONG);
  FAILS(mkdir("d/e", 0755), EEXIST);
  FAILS(rmdir("d"), ENOTEMPTY);
  FAILS(unlink("d"), EISDIR);
  FAILS(rename("d", "d/e/inside"), EINVAL);
  FAILS(rename("d/f", "d/e"), EISDIR);
  FAILS(readlink("d/f", bytes, 16), EINVAL);
  SHOW(fs::canonical("d/e/../f") == fs::current_path() / "d/f");
  SHOW(rename("d/f", "d/e/g") + stat("d/e/g", &status));
  SHOW(status.st_size * 10 + status.st_nlink);
  SHOW(std::time(nullptr) - status.st_mtime < 1000);
  const timespec times[] = {{1000, 0}, {2000, 0}};
  SHOW(utimensat(AT_FDCWD, "d/e/g", times, 0) + stat("d/e/g", &status));
  SHOW(status.st_atime + status.st_mtime);
  mkdir("gone", 0755);
  const int gone = open("gone", O_RDONLY);
  SHOW(rmdir("gone"));
  FAILS(renameat(AT_FDCWD, "d/e/g", gone, "g"), ENOENT);
  // More than one buffer of entries, removed while they are listed.
  for (int number = 0; number < 2000; ++number)
    std::ofstream("d/e/" + std::to_string(number));
  int removed = 0;
  for (const auto &entry : fs::directory_iterator("d/e"))
    removed += fs::remove(entry.path());
  SHOW(removed);
  SHOW(fs::remove_all("d"));
}

void streams_and_clocks() {
  SHOW(fstat(STDIN_FILENO, &status));
  SHOW(isatty(STDOUT_FILENO));
  FAILS(lseek(STDOUT_FILENO, 0, SEEK_SET), ESPIPE);
  pollfd watched[] = {{STDIN_FILENO, POLLIN, 0}, {STDOUT_FILENO, POLLOUT, 0}};
  SHOW(poll(watched, 2, 100000));
  const auto start = std::chrono::steady_clock::now();
  SHOW(poll(nullptr, 0, 20));
  SHOW(std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(20));
  timespec resolution;
  SHOW(clock_getres(CLOCK_MONOTONIC, &resolution) == 0 && resolution.tv_nsec > 0);
}

int main() {
  descriptors();
  paths();
  streams_and_clocks();
}
