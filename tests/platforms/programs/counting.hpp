// Counts what operator new has given out.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <new>

inline long live_allocations = 0;

void* operator new(std::size_t size) {
  ++live_allocations;
  return std::malloc(size ? size : 1);
}
void operator delete(void* memory) noexcept {
  live_allocations -= memory != nullptr;
  std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
