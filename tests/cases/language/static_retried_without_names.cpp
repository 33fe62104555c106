// std: c++17
// flags: -DDETHROW_TYPE_NAMES=0
// A local static whose initializer threw is retried, also where types have no names.
#include <cstdio>
int next() { static int calls; return calls++ ? calls : throw 1; }
int once() { static int value = next(); return value; }
int main() {
  for (int i = 0; i < 3; ++i) try { std::printf("%d\n", once()); } catch (int) { std::puts("caught"); }
}
