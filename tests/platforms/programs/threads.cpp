// std: c++17
// Each thread catches its own exceptions; futures carry them; call_once is retried; compiled code's throws are caught.
#include <atomic>
#include <cstdio>
#include <future>
#include <locale>
#include <mutex>
#include <system_error>
#include <thread>

std::atomic<int> turn{0};

void wait_for(int wanted) {
  while (turn < wanted) std::this_thread::yield();
}

void take_turns(int number) {
  wait_for(number - 1);
  try {
    turn = number;
    wait_for(number + 1);
    throw number;
  } catch (int caught) {
    std::printf("thread %d caught %d\n", number, caught);
  }
  turn = 3;
}

template <class Action> void report(const char* name, Action action) {
  try {
    action();
  } catch (const std::future_error& error) {
    std::printf("%s: future_error %d\n", name, error.code() == std::future_errc::broken_promise);
  } catch (const std::system_error& error) {
    std::printf("%s: system_error %d\n", name, error.code().value() != 0);
  } catch (const std::runtime_error&) {
    std::printf("%s: runtime_error\n", name);
  } catch (int number) {
    std::printf("%s: %d\n", name, number);
  }
}

int main() {
  std::thread first(take_turns, 1), second(take_turns, 2);
  first.join();
  second.join();
  report("join", [&] { first.join(); });
  report("locale", [] { std::locale("no such place"); });
  report("unlock", [] { std::unique_lock<std::mutex>().unlock(); });

  const std::shared_future<void> failed = std::async(std::launch::async, [] { throw 5; });
  for (int i = 0; i < 2; ++i) report("async", [&] { failed.get(); });
  report("broken", [] {
    std::future<void> orphan = std::promise<void>().get_future();
    orphan.get();
  });
  std::promise<int> promise;
  promise.set_value(1);
  report("twice", [&] { promise.set_exception(std::make_exception_ptr(2)); });
  std::printf("value %d\n", promise.get_future().get());

  std::once_flag flag;
  for (int i = 0; i < 3; ++i) report("once", [&] { std::call_once(flag, [&] { i == 0 ? throw 9 : std::puts("ran"); }); });
}
