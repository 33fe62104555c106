// std: c++20
// Throws from a signal handler and from a coroutine's allocation; source_location still names the caller.
#include <coroutine>
#include <csignal>
#include <cstdio>
#include <source_location>
struct Lamp {
  Lamp() noexcept { std::puts("lamp on"); }
  Lamp(Lamp&&) noexcept { std::puts("lamp moved"); }
  ~Lamp() { std::puts("lamp off"); }
};

void doze() {
  sigset_t held, none;
  sigemptyset(&held), sigemptyset(&none), sigaddset(&held, SIGUSR1);
  sigprocmask(SIG_BLOCK, &held, nullptr);
  std::signal(SIGUSR1, [](int number) { throw number; });
  std::raise(SIGUSR1);
  Lamp lamp;
  sigsuspend(&none);
}

struct Task {
  struct promise_type {
    static void* operator new(std::size_t) { throw 1; }
    static void operator delete(void*) {}
    Task get_return_object() noexcept { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() noexcept {}
    void unhandled_exception() noexcept {}
  };
};
Task start(Lamp) { co_return; }

Lamp located(std::source_location where = std::source_location::current()) {
  std::puts(where.function_name());
  return where.line() ? Lamp() : throw 2;
}
void both(Lamp, Lamp) { throw 3; }

int main() {
  try { doze(); } catch (int number) { std::printf("woken %d\n", number == SIGUSR1); }
  try { Lamp local; start(Lamp()); } catch (int) { std::puts("no frame"); }
  try { both(located(), located()); } catch (int) { std::puts("located"); }
}
