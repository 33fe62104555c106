// std: c++20
// Try blocks in functions that must be inlined, that call alloca, or that are coroutines.
#include <alloca.h>
#include <coroutine>
#include <cstdio>
#include <cstring>
#define INLINE inline __attribute__((__always_inline__, hot))
#define FORCE INLINE
volatile int size = 64;
[[gnu::noinline]] int check(int n) { return n ? throw n : 0; }

[[gnu::always_inline]] inline int by_attribute(int n) { try { return check(n); } catch (int) { return -1; } }
template <class T> FORCE T by_macro(T n) { try { return check(n); } catch (int) { return -2; } }
struct Declared { __attribute__((always_inline)) inline int earlier(int n); };
int Declared::earlier(int n) try { return check(n); } catch (int) { return -3; }

void copies() {
  char* kept[2] = {};
  for (char*& copy : kept) {
    try {
      copy = static_cast<char*>(alloca(size));
      std::strcpy(copy, "kept");
      check(1);
    } catch (int) {
      std::printf("%f\n", 1.5);
    }
  }
  std::printf("%s %s\n", kept[0], kept[1]);
}

struct Noisy {
  int id;
  ~Noisy() { std::printf("drop %d\n", id); }
};
std::coroutine_handle<> waiting;
struct Wait : std::suspend_always {
  void await_suspend(std::coroutine_handle<> handle) noexcept { waiting = handle; }
};
struct Task {
  struct promise_type {
    Task get_return_object() noexcept { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_value(int value) noexcept { std::printf("returned %d\n", value); }
    void unhandled_exception() noexcept {}
  };
};
void report(int round) noexcept { std::printf("caught in round %d\n", round); }
Task run(int rounds) {
  int failures = 0;
  for (int round = 0;; ++round) {
    try {
      Noisy noisy{round};
      ++failures;
      check(round % 2);
      --failures;
      if (round == rounds) co_return failures;
      if (round == 0) continue;
    } catch (...) {
      report(round);
    }
    co_await Wait{};
  }
}

int main(int count, char**) {
  auto lambda = [](int n) __attribute__((always_inline)) { try { return check(n); } catch (int) { return -4; } };
  std::printf("%d %d %d %d\n", by_attribute(count), by_macro(count), Declared().earlier(count), lambda(count));
  copies();
  run(4);
  while (std::coroutine_handle<> next = waiting) waiting = nullptr, next.resume();
}
