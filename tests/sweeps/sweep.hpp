// An allocator that can be made to fail, and the sweep that does so.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <new>

static long live, countdown = -1;
void* operator new(std::size_t size) {
  if (countdown >= 0 && countdown-- == 0) throw std::bad_alloc();
  ++live;
  return std::malloc(size ? size : 1);
}
void operator delete(void* memory) noexcept {
  if (memory) --live;
  std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }

// Fails each allocation of `work` in turn, in a process of its own, and tallies how the runs end.
template <class Work> void sweep(const char* name, Work work) {
  enum { clean = 10, leaked, finished };
  work();
  int cleans = 0, leaks = 0, ends = 0;
  for (long point = 0;; ++point) {
    if (fork() == 0) {
      close(2);
      const long before = live;
      countdown = point;
      try { work(); } catch (...) {}
      _exit(countdown >= 0 ? finished : live == before ? clean : leaked);
    }
    int status;
    wait(&status);
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (code == finished) break;
    ++(code == clean ? cleans : code == leaked ? leaks : ends);
  }
  std::printf("%s: %d clean, %d leak, %d terminate\n", name, cleans, leaks, ends);
}
