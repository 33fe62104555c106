// std: c++20
// compiler: clang++-19
// An optimiser may assume that operator new reads no variable. The stores before it must happen all the same.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

volatile int countdown;
void* volatile kept;
void* operator new(std::size_t size) {
  countdown = countdown - 1;
  return countdown == 0 ? throw std::bad_alloc() : std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

struct Stage {
  int reached = 0;
  ~Stage() { std::printf(" stage %d", reached); }
};
static int* number() { return new int(1); }
static_assert([] { int* p = new int(1); delete p; return true; }());

__attribute__((noinline)) void litter() {
  volatile long junk[64];
  for (auto& each : junk) each = 0x1234567;
}

void (*const forms[])() = {
    [] { Stage stage; stage.reached = 1; kept = new int; stage.reached = 2; },
    [] { Stage stage; stage.reached = 1; kept = number(); stage.reached = 2; kept = new char[8]; stage.reached = 3; },
    [] { Stage stage; stage.reached = 1; kept = std::allocator<int>().allocate(1); stage.reached = 2; },
    [] { std::vector<int> numbers{1, 2}; kept = numbers.data(); },
    [] { std::vector<Stage> stages{Stage{4}, Stage{5}}; kept = stages.data(); },
};

int main() {
  for (auto form : forms)
    for (int failing = 1, done = 0; !done; ++failing) {
      litter();
      countdown = failing;
      try {
        form();
        done = 1;
      } catch (const std::bad_alloc&) {
        std::printf(" caught");
      }
      std::puts("");
    }
}
