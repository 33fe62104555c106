// std: c++11
// Each thread unwinds its own objects, a heap object may die on another thread, and a stack may be on the heap.
#include <ucontext.h>

#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

#include "tcuexc.h"

static std::atomic<int> alive;

struct Counted : protected tcu__Xsc {
  Counted() { TCU_X_RESET; ++alive; }
  ~Counted() { --alive; }
};

static void descend(int depth) {
  Counted counted;
  if (depth > 0) descend(depth - 1);
  if (alive > 0) TCU_X_THROW(depth);
}

static Counted* volatile on_heap[2];

static void work(int slot) {
  for (int round = 0; round < 200; ++round) {
    TCU_X_TRY {
      if (round == 0) on_heap[slot] = new Counted;
      descend(20);
    }
    TCU_X_CATCH_TYPE(int) {}
    TCU_X_END_TRY
  }
}

static void on_fiber() { work(0); }

int main() {
  std::thread first(work, 0), second(work, 1);
  first.join();
  second.join();
  std::printf("after threads %d\n", alive.load());
  delete on_heap[0];
  delete on_heap[1];

  std::vector<char> stack(1 << 18);
  ucontext_t fiber, scheduler;
  getcontext(&fiber);
  fiber.uc_stack.ss_sp = stack.data();
  fiber.uc_stack.ss_size = stack.size();
  fiber.uc_link = &scheduler;
  makecontext(&fiber, on_fiber, 0);
  swapcontext(&scheduler, &fiber);
  std::printf("after the fiber %d\n", alive.load());
  delete on_heap[0];
}
