// std: c++17
// Without memory, bad_alloc is still thrown, although many other exceptions are kept.
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
extern "C" __attribute__((weak)) void __asan_init();

void exhaust_memory() {
  const rlimit limit{100 << 20, 100 << 20};
  setrlimit(RLIMIT_AS, &limit);
  for (std::size_t size = 1 << 20; size; size = size > 1024 ? size / 2 : size - 8)
    for (void* volatile block; (block = std::malloc(size));) {}
}

void allocate(int depth) {
  try {
    char* volatile more = new char[100];
    delete[] more;
  } catch (const std::bad_alloc&) {
    std::printf("out of memory %d\n", depth);
    if (depth < 2) allocate(depth + 1);
  }
}

int main() {
  static std::exception_ptr failures[40];
  for (int i = 0; i < 40; ++i) try { throw i; } catch (...) { failures[i] = std::current_exception(); }
  if (!__asan_init) exhaust_memory();  // The sanitizer needs far more address space.
  allocate(0);
  try { std::rethrow_exception(failures[39]); } catch (int n) { std::printf("kept %d\n", n); }
}
