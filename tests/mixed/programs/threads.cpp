// A million throws on four threads, which also share one exception.
#include <cstdio>
#include <exception>
#include <thread>

struct Base { virtual ~Base() = default; };
struct Fault : Base {
  int code;
  explicit Fault(int value) : code(value) {}
};

[[gnu::noinline]] void fail(int code) { throw Fault(code); }

long work(const std::exception_ptr& shared) {
  long sum = 0;
  for (int i = 0; i < 250000; ++i) {
    try {
      if (i % 1000 == 0) std::rethrow_exception(shared);
      fail(i);
    } catch (const Base& caught) {
      sum += dynamic_cast<const Fault&>(caught).code;
    }
  }
  return sum;
}

int main() {
  const std::exception_ptr shared = std::make_exception_ptr(Fault(1));
  long sums[4];
  std::thread threads[4];
  for (int i = 0; i < 4; ++i) threads[i] = std::thread([&, i] { sums[i] = work(shared); });
  for (std::thread& thread : threads) thread.join();
  std::printf("%ld %ld %ld %ld\n", sums[0], sums[1], sums[2], sums[3]);
}
