// The functions of <cstring> and <cwchar> that need no state. libc++ also searches arrays of integers with them.
#include "common.hpp"

#include <stddef.h>

namespace devicelib {

inline constexpr size_t unlimited = ~size_t(0);

template <typename Char> SYCLPAD_INLINE Char *find(const Char *text, Char wanted, size_t count) {
  for (size_t i = 0; i < count; ++i)
    if (text[i] == wanted)
      return const_cast<Char *>(text + i);
  return nullptr;
}

template <typename Char> SYCLPAD_INLINE size_t length(const Char *text, size_t limit) {
  size_t count = 0;
  while (count < limit && text[count] != 0)
    ++count;
  return count;
}

template <typename Char>
SYCLPAD_INLINE int compare(const void *first, const void *second, size_t count, bool stops_at_zero) {
  const Char *a = static_cast<const Char *>(first), *b = static_cast<const Char *>(second);
  for (size_t i = 0; i < count; ++i) {
    if (a[i] != b[i])
      return a[i] < b[i] ? -1 : 1;
    if (stops_at_zero && a[i] == 0)
      break;
  }
  return 0;
}

} // namespace devicelib

using namespace devicelib;

SYCLPAD_EXPORT_INLINE void *memcpy(void *to, const void *from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
SYCLPAD_EXPORT_INLINE void *memmove(void *to, const void *from, size_t bytes) {
  return __builtin_memmove(to, from, bytes);
}
SYCLPAD_EXPORT_INLINE void *memset(void *to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }

SYCLPAD_EXPORT_INLINE int memcmp(const void *a, const void *b, size_t bytes) {
  return compare<unsigned char>(a, b, bytes, false);
}
SYCLPAD_EXPORT_INLINE int bcmp(const void *a, const void *b, size_t bytes) { return memcmp(a, b, bytes); }
SYCLPAD_EXPORT_INLINE int wmemcmp(const wchar_t *a, const wchar_t *b, size_t count) {
  return compare<wchar_t>(a, b, count, false);
}
SYCLPAD_EXPORT_INLINE int strncmp(const char *a, const char *b, size_t limit) {
  return compare<unsigned char>(a, b, limit, true);
}
SYCLPAD_EXPORT_INLINE int strcmp(const char *a, const char *b) { return strncmp(a, b, unlimited); }

SYCLPAD_EXPORT_INLINE size_t strlen(const char *text) { return length(text, unlimited); }
SYCLPAD_EXPORT_INLINE size_t strnlen(const char *text, size_t limit) { return length(text, limit); }
SYCLPAD_EXPORT_INLINE size_t wcslen(const wchar_t *text) { return length(text, unlimited); }

SYCLPAD_EXPORT_INLINE void *memchr(const void *memory, int wanted, size_t bytes) {
  return find(static_cast<const char *>(memory), char(wanted), bytes);
}
SYCLPAD_EXPORT_INLINE wchar_t *wmemchr(const wchar_t *text, wchar_t wanted, size_t count) {
  return find(text, wanted, count);
}
SYCLPAD_EXPORT_INLINE char *strchr(const char *text, int wanted) { return find(text, char(wanted), strlen(text) + 1); }

SYCLPAD_EXPORT_INLINE char *strrchr(const char *text, int wanted) {
  for (size_t i = strlen(text) + 1; i-- > 0;)
    if (text[i] == char(wanted))
      return const_cast<char *>(text + i);
  return nullptr;
}

SYCLPAD_EXPORT_INLINE char *strstr(const char *text, const char *wanted) {
  for (const size_t count = strlen(wanted); strncmp(text, wanted, count) != 0; ++text)
    if (*text == 0)
      return nullptr;
  return const_cast<char *>(text);
}

SYCLPAD_EXPORT_INLINE char *strncpy(char *to, const char *from, size_t size) {
  const size_t count = strnlen(from, size);
  memcpy(to, from, count);
  memset(to + count, 0, size - count);
  return to;
}

SYCLPAD_EXPORT_INLINE char *strcpy(char *to, const char *from) {
  return static_cast<char *>(memcpy(to, from, strlen(from) + 1));
}

SYCLPAD_EXPORT_INLINE char *strncat(char *to, const char *from, size_t limit) {
  char *end = to + strlen(to);
  const size_t count = strnlen(from, limit);
  memcpy(end, from, count);
  end[count] = 0;
  return to;
}

SYCLPAD_EXPORT_INLINE char *strcat(char *to, const char *from) { return strncat(to, from, unlimited); }
