// std: c++17
// What a try block stored is there in the handler, however the block reached it.
#include <cstdio>
#include <cstdlib>
#include <memory>
#define UNROLL _Pragma("GCC unroll 2")
#define IGNORING(statement) do { try { statement; } catch (int) {} } while (false)
volatile int fails = 1, length = 3;
[[gnu::noinline]] void risky() { if (fails) throw 1; }
struct Progress { int done = 0; };
struct Holder { Progress* progress; };
struct Counter {
  int n = 0;
  ~Counter() { std::printf("~Counter "); }
};
static int internal;

void through_pointers() {
  Progress* direct = new Progress;
  Progress& referred = *new Progress;
  const Holder holder{new Progress};
  auto owned = std::make_unique<Progress>();
  int* const raw = static_cast<int*>(std::calloc(1, sizeof(int)));
  int local = 0, *alias = &local, captured = 0;
  const auto set = [&captured](int value) { captured = value; };
  try {
    direct->done = referred.done = holder.progress->done = owned->done = *raw = *alias = 1;
    set(1);
    risky();
    direct->done = referred.done = holder.progress->done = owned->done = *raw = *alias = 2;
    set(2);
  } catch (int) {
    std::printf("%d %d %d %d %d %d %d\n", direct->done, referred.done, holder.progress->done, owned->done, *raw, local, captured);
  }
  delete direct, delete &referred, delete holder.progress, std::free(raw);
}

template <class... T> void of_odd_declarations(T... pack) {
  union { int bits; float real; };
  auto [done] = Progress{};
  int counts[length];
  decltype(&counts) rows = nullptr;
  bits = counts[0] = 0;
  try {
    bits = done = counts[0] = 1, ((pack = 1), ...), rows = &counts;
    risky();
    bits = done = counts[0] = 2, ((pack = 2), ...), rows = nullptr;
  } catch (int) {}
  std::printf("%d %d %d %d %d\n", bits, done, counts[0], (0 + ... + pack), rows != nullptr);
}

void after_pragmas(int last) {
#pragma GCC unroll 2
  for (int i = 0; i < 2; ++i)
    try { last = i; risky(); last = 9; } catch (int) { std::printf("%d ", last); }
  try {
#pragma GCC ivdep
    for (Counter counter; counter.n < 2; ++counter.n) risky();
  } catch (int) {}
  UNROLL
  for (int i = 2; i < 4; ++i) { IGNORING(last = i; risky(); last = 9); }
  std::printf("%d\n", last);
}

int main() {
  through_pointers();
  of_odd_declarations(0, 0);
  after_pragmas(-1);
  try {
    Counter counters[length];
    risky();
  } catch (int) {}
  internal = 0;
  try { internal = 1; risky(); internal = 2; } catch (int) {}
  std::printf("%d\n", internal);
}
