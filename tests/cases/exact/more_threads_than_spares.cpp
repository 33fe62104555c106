// std: c++17
// Threads come and go, each with several exceptions alive, and hand some to the next generation.
#include <atomic>
#include <cstdio>
#include <exception>
#include <thread>
#include <vector>

std::atomic<int> alive, mistakes;

struct Error {
  int code;
  explicit Error(int value) : code(value) { ++alive; }
  Error(const Error& other) : code(other.code) { ++alive; }
  ~Error() { --alive; }
};

void nest(int code, int depth, std::exception_ptr* kept) {
  try {
    throw Error(code);
  } catch (const Error& error) {
    if (depth) nest(code + 1, depth - 1, kept);
    else if (kept) *kept = std::current_exception();
    std::this_thread::yield();
    mistakes += error.code != code;
  }
}

void work(int id, std::exception_ptr& kept) {
  constexpr int depth = 2;
  try {
    if (kept) std::rethrow_exception(kept);
  } catch (const Error& error) {
    mistakes += error.code != 10 * id + depth;
  }
  for (int round = 0; round < 20; ++round) nest(10 * id, depth, round % 5 ? nullptr : &kept);
}

int main() {
  std::vector<std::exception_ptr> kept(40);
  for (int generation = 0; generation < 3; ++generation) {
    std::vector<std::thread> threads;
    for (int id = 0; id < 40; ++id) threads.emplace_back([id, &kept] { work(id, kept[id]); });
    for (std::thread& thread : threads) thread.join();
    std::printf("%d alive\n", alive.load());
  }
  kept.clear();
  std::printf("%d alive, %d mistakes\n", alive.load(), mistakes.load());
}
